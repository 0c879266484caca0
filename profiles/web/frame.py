"""What surrounds every page: the operator's brand, and the person's own look, language and time zone."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from profiles.access.reach import as_person
from profiles.memory.reading.known_keys import keys_in_force
from profiles.memory.writing.their_language import LANGUAGE, first_translated
from profiles.models import User
from profiles.questions.listing import questions_of

View = Callable[[HttpRequest], HttpResponse]
ZONE_COOKIE = "zone"
LOOK = {"theme": "ui/theme", "font": "ui/font", "layout": "ui/layout", "contrast": "ui/colorScheme"}


@dataclass(frozen=True)
class Visitor:
    look: dict[str, str]
    """As data attributes of the page. `auto` is left out, since it is what a page does unasked."""
    language: str | None
    """With none, the browser's stands."""
    return_url: str


def frame(request: HttpRequest) -> dict[str, Any]:
    """The count is a function, so that only a template that shows it pays for it, and after any action."""
    return {
        "site_name": settings.PREFSITE_NAME,
        "has_logo": bool(settings.PREFSITE_LOGO),
        "has_try_it": settings.PREFSITE_TRY_IT,
        "visitor": getattr(request, "visitor", None),
        "whose_memory": lambda: _whose_memory(request),
        "count_questions": lambda: len(questions_of(as_person(user))) if (user := _with_memory(request)) else 0,
    }


def follow_preferences(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if user := _with_memory(request):
            visitor = request.visitor = _visitor(user)  # type: ignore[attr-defined]
            if visitor.language:
                translation.activate(visitor.language)
        zone = request.COOKIES.get(ZONE_COOKIE)
        with timezone.override(zone if zone and zone in _zones() else None):
            return get_response(request)

    return middleware


def _with_memory(request: HttpRequest) -> User | None:
    """An admin who never opens their own pages gets no profile."""
    user = getattr(request, "user", None)
    return user if isinstance(user, User) and hasattr(user, "profile") else None


def _whose_memory(request: HttpRequest) -> str:
    """Whoever came by a portal link has a made-up username, so is called what the operator's app calls them."""
    user = _with_memory(request)
    return (user and user.profile.details.operator_id) or request.user.get_username()


def _visitor(user: User) -> Visitor:
    access = as_person(user)
    choices, details = keys_in_force(access), access.profile.details
    return Visitor(
        look={part: value for part, name in LOOK.items() if (value := choices[name].value) not in ("", "auto")},
        language=first_translated([choices[LANGUAGE].value, details.locale]),
        return_url=details.return_url,
    )


@cache
def _zones() -> set[str]:
    return available_timezones()
