"""What the Agents and Privacy pages share."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from profiles.web.pages import PageRequest


def panel(request: PageRequest, name: str, context: dict[str, Any], *, title: str, status: int = 200) -> HttpResponse:
    """As `pages.part`, in a page that has these pages' styles."""
    template = name if request.htmx else "privacy/part.html"
    return render(request, template, {"part": name, "title": title, **context}, status=status)
