from django.http import HttpRequest, HttpResponse

from audit.admin.pages import show
from profiles.behaviour.votes import vote_totals
from profiles.conf import tuning


def votes(request: HttpRequest) -> HttpResponse:
    return show(request, "votes", totals=vote_totals(), fewest=tuning().fewest_voters)
