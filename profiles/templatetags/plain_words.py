"""Say what is stored in words that need no explaining."""

from django import template
from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from profiles.index.opened import OpenMemory, Quote, Sharing
from profiles.language.labels import Section
from profiles.models import Source

register = template.Library()

SECTIONS = {
    Section.BASIC: gettext_lazy("About me"),
    Section.TECH: gettext_lazy("Tools and technology"),
    Section.STYLE: gettext_lazy("How to answer me"),
    Section.SKILL: gettext_lazy("What I know"),
    Section.INTEREST: gettext_lazy("Likes and habits"),
    Section.PROJECT: gettext_lazy("What I am working on"),
}
SURENESS = (
    (1.0, gettext_lazy("Certain")),
    (0.85, gettext_lazy("Sure")),
    (0.6, gettext_lazy("Fairly sure")),
    (0.0, gettext_lazy("Not sure")),
)


@register.filter
def section_name(section: Section) -> str:
    return str(SECTIONS[section])


@register.filter
def sureness(confidence: float) -> str:
    return next(str(word) for floor, word in SURENESS if confidence >= floor)


@register.filter
def how_known(quote: Quote) -> str:
    said_at = timezone.localtime(quote.said_at)
    day = date(said_at, _("j F") if said_at.year == timezone.localdate().year else _("j F Y"))
    sentences = {
        Source.PERSON: _("You wrote this on %(day)s"),
        Source.SPEECH: _("You said this on %(day)s, to %(agent)s"),
        Source.AGENT: _("%(agent)s noted this on %(day)s"),
        Source.TOOL: _("%(agent)s had this from a tool on %(day)s"),
        Source.IMPORT: _("Imported, from %(day)s"),
    }
    return sentences[quote.source] % {"day": day, "agent": quote.agent_name}


@register.filter
def audience(memory: OpenMemory) -> str:
    if memory.content.sharing == Sharing.NONE:
        return _("Only you")
    if memory.content.sensitive and memory.content.sharing == Sharing.HEARD:
        return _("Only the assistants that you told")
    return _("All your assistants")
