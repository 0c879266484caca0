"""What the audit pages call the codes that runs, contexts and tallies store."""

from django import template
from django.utils.translation import gettext_lazy as _

from consolidation.strategies.interface import Outcome
from profiles.llm.interface import Check
from profiles.memory.reading.searching import INFERRED
from profiles.models import Evidence, Memory, Rank, Reason, Source

register = template.Library()

NAMES: dict[str, dict[str, object]] = {
    "source": {**dict(Source.choices), INFERRED: _("Inferred")},
    "reason": dict(Reason.choices),
    "strategy": {
        "redundancy": _("Redundancy"),
        "conflict": _("Conflict"),
        "summarisation": _("Summarisation"),
        Reason.SUMMARY: _("Summarisation"),
        Reason.STRATEGY: _("This site's own"),
        Reason.MODEL: _("A language model"),
    },
    "outcome": {
        Outcome.MERGED: _("Merged"),
        Outcome.REPLACED: _("Replaced"),
        Outcome.SUMMARISED: _("Summarised"),
        Outcome.ASKED: _("The person was asked"),
    },
    "ground": {
        "pinned": _("Pinning"),
        "source": _("Source"),
        "scene": _("Scene"),
        "condition": _("Its condition held"),
        "confidence": _("Confidence"),
        "recency": _("Recency"),
    },
    "check": {
        Check.UNAVAILABLE: _("There was no answer"),
        Check.REJECTED: _("The endpoint rejected the request"),
        Check.REFUSED: _("The model declined"),
        Check.CUT_OFF: _("The answer was cut off"),
        Check.FORMAT: _("The answer had the wrong format"),
        Check.STALE: _("The memory changed meanwhile"),
        Check.QUOTE: _("The quote was never said"),
        Check.SECRET: _("It held a secret"),
        Check.LANGUAGE: _("It was in another language"),
        Check.NAMES: _("Its names differed"),
        Check.NUMBERS: _("Its numbers differed"),
        Check.NEGATION: _("It changed what is denied, or what is past"),
        Check.SUBJECT: _("It was about someone else"),
        Check.MEANING: _("Its meaning differed"),
        Check.KNOWN: _("Known already"),
        Check.UNWANTED: _("The person does not want it remembered"),
    },
}


@register.filter
def name_as(code: str, kind: str) -> str:
    """An agent, or a plug-in's strategy, keeps its own name."""
    return str(NAMES.get(kind, {}).get(code, code))


@register.filter
def source_of(row: Memory | Evidence) -> str:
    """What is inferred is stored with the source of speech, though nobody said it."""
    memory = row if isinstance(row, Memory) else row.memory
    return name_as(INFERRED if memory.rank == Rank.INFERRED and row.source == Source.SPEECH else row.source, "source")
