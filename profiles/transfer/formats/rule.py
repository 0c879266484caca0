"""A rule with a condition and an action. Both are read as text, and never evaluated."""

import re
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from profiles.errors import Invalid
from profiles.language.labels import INTENTS
from profiles.language.rules import Rule
from profiles.memory.writing.rules import clean_rule
from profiles.transfer.fields import Name, Record, Scenes, Share, Text
from profiles.transfer.items import ForeignMemory

NAME = "rule"
TEST = r"""([\w.]+)\s*==\s*(?:'([^']*)'|"([^"]*)"|([\w.+#-]+))"""
CONDITION = re.compile(rf"{TEST}(?:(?:\s+and\s+|\s*&&\s*){TEST})*", re.IGNORECASE)
CALL = re.compile(r"(?:\w+\.)*(?P<verb>\w+)\((?P<arguments>.*)\)", re.DOTALL)
LINEAR = re.compile(r"linear_decay_over_(\d+)_days?")


class Content(Record):
    condition: Text = ""
    action: Text
    confidence: Share | None = None
    context_boundary: Scenes | None = None
    decay_function: Name | None = None


class Entry(Record):
    content: Content


def recognises(record: dict[str, Any]) -> bool:
    content = record.get("content")
    return record.get("type") == "preference_rule" or (isinstance(content, dict) and "action" in content)


def read(record: dict[str, Any]) -> Iterator[ForeignMemory]:
    content = Entry.model_validate(record).content
    values = _compared_with(content.condition.strip())
    rule = clean_rule(
        Rule(
            instruction=_instruction(content.action.strip()),
            intents=tuple(value for value in values if value in INTENTS),
            topic=" ".join(value.replace("_", " ") for value in values if value not in INTENTS),
            decay=LINEAR.sub(r"linear:\1", content.decay_function or "none"),
        )
    )
    scenes = frozenset(content.context_boundary or ())
    yield ForeignMemory(rule.instruction, rule=rule, scenes=scenes, confidence=content.confidence)


def _compared_with(condition: str) -> list[str]:
    if condition and not CONDITION.fullmatch(condition):
        raise Invalid("content.condition", _("Only equality tests joined by AND can be read, such as a.b == 'c'."))
    return ["".join(value) for _field, *value in re.findall(TEST, condition)]


def _instruction(action: str) -> str:
    """`reply.add_section('tests')` becomes "Add section: tests"."""
    if not (call := CALL.fullmatch(action)):
        return action
    arguments = re.sub(r"""(?<!\w)['"]|['"](?!\w)""", "", call["arguments"])
    return ": ".join(filter(None, [call["verb"].replace("_", " ").capitalize(), arguments]))
