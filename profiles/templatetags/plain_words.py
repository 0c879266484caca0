"""Say what is stored in words that need no explaining."""

from collections.abc import Iterable, Mapping
from datetime import date as calendar_day
from datetime import datetime
from typing import Any
from uuid import UUID

from django import template
from django.contrib.messages.storage.base import Message
from django.template.defaultfilters import date, time
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory, Quote
from profiles.language.dates import PINNED_DATE, pinned_day, undated
from profiles.language.keys import Setting
from profiles.language.labels import Section
from profiles.memory.reading import names
from profiles.models import Rank, Source

register = template.Library()
register.filter("wording", names.wording_of)
register.filter("condition", names.condition_of)
register.filter("name_of", names.name_of)
register.filter("role_of", names.role_of)
register.filter("undated", undated)
register.filter("agent_name", names.agent_name)

SURENESS = (
    (1.0, gettext_lazy("Certain")),
    (0.85, gettext_lazy("Sure")),
    (0.6, gettext_lazy("Fairly sure")),
    (0.0, gettext_lazy("Not sure")),
)
ORIGINS = {
    Source.PERSON: gettext_lazy("You set this"),
    Source.SPEECH: gettext_lazy("You said this"),
    Source.AGENT: gettext_lazy("An assistant noted this"),
    Source.TOOL: gettext_lazy("A tool reported this"),
    Source.IMPORT: gettext_lazy("This was imported"),
}


@register.filter
def section_name(section: Section) -> str:
    return str(names.SECTIONS[section])


@register.filter
def setting_name(setting: Setting) -> str:
    return names.setting_name(setting.name, setting.value)


@register.filter
def value_name(setting: Setting) -> str:
    return names.value_name(setting.name, setting.value)


@register.filter
def sureness(confidence: float) -> str:
    return next(str(word) for floor, word in SURENESS if confidence >= floor)


@register.filter
def day(moment: datetime | calendar_day) -> str:
    """In the reader's zone, and with the year only if it is another."""
    local = timezone.localtime(moment) if isinstance(moment, datetime) else moment
    return date(local, _("j F") if local.year == timezone.localdate().year else _("j F Y"))


@register.filter
def day_and_time(moment: datetime) -> str:
    return _("%(day)s, %(time)s") % {"day": day(moment), "time": time(timezone.localtime(moment))}


@register.filter
def meant_day(text: str) -> str:
    """The date that some words were pinned to, no more exact than they were."""
    pinned, found = pinned_day(text), PINNED_DATE.search(text)
    if not (pinned and found):
        return ""
    return day(pinned) if found[3] else date(pinned, "YEAR_MONTH_FORMAT") if found[2] else found[1]


@register.filter
def of(by_id: Mapping[UUID, Any] | str, memory: OpenMemory) -> Any:
    return by_id.get(memory.id) if isinstance(by_id, Mapping) else None


@register.simple_tag(takes_context=True)
def replaced_in(context: template.Context, message: Message) -> list[OpenMemory]:
    """The memories that an announcement names by id, as far as they are still history."""
    if not (message.extra_tags and (access := getattr(context["request"], "access", None))):
        return []
    named = map(index_of(access.profile).get, map(UUID, message.extra_tags.split()))
    return [memory for memory in named if memory and memory.successor_id]


@register.filter
def listed(things: Iterable[object]) -> str:
    return pgettext("between the items of a list", ", ").join(map(str, things))


@register.filter
def origin(memory: OpenMemory) -> str:
    if memory.rank == Rank.INFERRED:
        return _("Inferred from what you do")
    is_confirmed = memory.rank == Rank.SET and memory.source != Source.PERSON
    return _("You confirmed this") if is_confirmed else str(ORIGINS[memory.source])


@register.filter
def words(quote: Quote, memory: OpenMemory) -> str:
    """The evidence for a habit or a bare setting is written for programs, so the memory's wording stands in."""
    return names.wording_of(memory) if _is_habit(quote, memory) or quote.quote == memory.text else quote.quote


@register.filter
def how_known(quote: Quote, memory: OpenMemory) -> str:
    sentences = {
        Source.PERSON: _("You wrote this on %(day)s"),
        Source.SPEECH: _("You said this on %(day)s, to %(agent)s")
        if quote.agent_name
        else _("You said this on %(day)s"),
        Source.AGENT: _("%(agent)s noted this on %(day)s"),
        Source.TOOL: _("%(agent)s had this from a tool on %(day)s"),
        Source.IMPORT: _("Imported, from %(day)s"),
    }
    sentence = _("Inferred from what you do, on %(day)s") if _is_habit(quote, memory) else sentences[quote.source]
    return sentence % {"day": day(quote.said_at), "agent": names.agent_name(quote.agent_name or _("An assistant"))}


def _is_habit(quote: Quote, memory: OpenMemory) -> bool:
    return quote.source == Source.SPEECH and "pattern" in memory.content.metadata and quote == memory.evidence[0]
