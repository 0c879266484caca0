"""An agent's request needs no session, form token, static file or flash message, and `context` has no time for them."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.template.response import SimpleTemplateResponse
from django.urls import resolve

FOR_AGENTS = ("/api/v1/users", "/v1/", "/v2/", "/v3/")

View = Callable[[HttpRequest], HttpResponse]


def skip_the_rest_for_agents(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(FOR_AGENTS):
            return get_response(request)
        match = request.resolver_match = resolve(request.path_info)
        response: HttpResponse = match.func(request, *match.args, **match.kwargs)
        return response.render() if isinstance(response, SimpleTemplateResponse) else response

    return middleware
