"""The forms of Try it."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from profiles.access.reach import Access
from profiles.memory.privacy.audience import agents_in_reach
from profiles.memory.reading.names import agent_name
from profiles.memory.writing.remembering import LONGEST_MEMORY
from profiles.memory.writing.scenes import scenes_of
from profiles.models import Agent
from profiles.web.forms import LONGEST_NAME, PageForm, line

LONGEST_QUESTION = 500
"""It has to fit in an address."""


class SayForm(PageForm):
    message = forms.CharField(
        label=_("Tell an assistant about yourself"),
        max_length=LONGEST_MEMORY,
        widget=line(_("I'm vegan and I prefer short answers"), **{"data-empties": ""}),
    )


class AskForm(PageForm):
    query = forms.CharField(
        label=_("Ask it something"), max_length=LONGEST_QUESTION, widget=line(_("Where should I eat tonight?"))
    )


class PreviewForm(AskForm):
    agent = forms.ChoiceField(label=_("Agent"), required=False)
    scene = forms.CharField(label=_("Scene"), max_length=LONGEST_NAME, required=False, widget=forms.Select)

    def __init__(self, access: Access, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        self._agents = {str(agent.id): agent for agent in agents_in_reach(access)}
        agent: Any = self.fields["agent"]
        agent.choices = [("", agent_name("Try it")), *((key, each.name) for key, each in self._agents.items())]
        self.fields["scene"].widget.choices = [("", _("Let it guess")), *((each, each) for each in scenes_of(access))]

    def clean_agent(self) -> Agent | None:
        return self._agents.get(self.cleaned_data["agent"])
