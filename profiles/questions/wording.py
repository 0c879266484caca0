"""Each kind of question in words, with its choices."""

from datetime import datetime

from django.template.defaultfilters import date
from django.utils.translation import gettext as _

from profiles.index.opened import OpenMemory
from profiles.memory.reading.names import wording_of
from profiles.models import Question

Kind = Question.Kind


def text_of(kind: str, memory: OpenMemory | None, rival: OpenMemory | None, acts_at: datetime | None) -> str:
    texts = {
        Kind.CONFLICT: _("I had “%(rival)s”, and now I have “%(memory)s”. Is the new one right?"),
        Kind.CONFIRM: _("This keeps coming up: “%(memory)s”. Is it right?"),
        Kind.REVIEW: _("You told me in %(month)s: “%(memory)s”. Still true?"),
        Kind.UNHELPFUL: _("An answer that used “%(memory)s” was not helpful. Should it stay in use?"),
        Kind.CONSENT: _("May this be remembered? “%(memory)s”"),
        Kind.FORGET: _("An assistant was asked to forget “%(memory)s”, and it is paused. Delete it for good?"),
        Kind.STYLE: _("Short answers, or detailed ones?"),
        Kind.ORDER: _("Code first, or the idea first?"),
        Kind.GAP: _("You know %(rival)s and have started on %(memory)s. Would comparisons with %(rival)s help?"),
    }
    if acts_at:
        texts[Kind.FORGET] = _(
            "An assistant was asked to forget “%(memory)s”. It is paused, and goes for good on %(day)s. Delete it now?"
        )
    words = subject_of if kind == Kind.GAP else wording_of
    return texts[Kind(kind)] % {
        "memory": memory and words(memory),
        "rival": rival and words(rival),
        "day": acts_at and date(acts_at),
        "month": memory and date(memory.said_at, "YEAR_MONTH_FORMAT"),
    }


def choices_of(kind: str, memory: OpenMemory | None) -> dict[str, str]:
    """What to send, and what to show."""
    both = {} if memory and memory.content.setting else {"both": _("Keep both")}
    doubt = {"no": _("It is wrong: stop using it"), "changed": _("It changed: stop using it")}
    choices = {
        Kind.CONFLICT: {
            "yes": _("Use the new one"),
            "no": _("Keep the old one"),
            "changed": _("It changed: use the new one"),
        }
        | both,
        Kind.CONFIRM: {"yes": _("Start using it"), "no": _("Delete it")},
        Kind.REVIEW: {"yes": _("Keep using it")} | doubt,
        Kind.UNHELPFUL: {"yes": _("Keep using it")} | doubt,
        Kind.CONSENT: {"yes": _("Remember it"), "no": _("Delete it")},
        Kind.FORGET: {"yes": _("Delete it"), "no": _("Undo: keep using it")},
        Kind.STYLE: {"short": _("Short"), "detailed": _("Detailed")},
        Kind.ORDER: {"code_first": _("Code first"), "idea_first": _("The idea first")},
        Kind.GAP: {"yes": _("Make comparisons"), "no": _("No comparisons")},
    }
    return choices[Kind(kind)] | {"later": _("Later")}


def subject_of(memory: OpenMemory) -> str:
    return memory.content.reading.of or memory.text
