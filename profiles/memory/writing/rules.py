"""Write a rule directly."""

import json
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.conf import reader
from profiles.errors import Invalid
from profiles.index.decay import parse_decay
from profiles.index.opened import Kind, OpenMemory, Sharing
from profiles.language.labels import Section
from profiles.language.rules import Rule
from profiles.language.secrets import SecretFilter
from profiles.memory.writing.drafting import Origin, draft
from profiles.memory.writing.remembering import clean_text, note_origin, require_sharing, store
from profiles.models import Source

LONGEST_PARAMS = 2000


def add_rule(
    access: Access,
    rule: Rule,
    *,
    text: str = "",
    scenes: frozenset[str] = frozenset(),
    source: Source = Source.AGENT,
    confidence: float | None = None,
    metadata: dict[str, Any] | None = None,
    expires_at: datetime | None = None,
    occurred_at: datetime | None = None,
    sharing: Sharing | None = None,
) -> OpenMemory:
    origin = note_origin(access, source=source, said_at=occurred_at, scenes=scenes, confidence=confidence)
    written = draft_rule(access, clean_rule(rule), origin, text=text and clean_text(text))
    require_sharing(access, written.content.sensitive, sharing)
    written = written.saying(metadata=SecretFilter().data(metadata or {}), sharing=sharing or Sharing.HEARD)
    return store(access, replace(written, expires_at=expires_at), keep_wording=True)


def clean_rule(rule: Rule) -> Rule:
    try:
        parse_decay(rule.decay)
    except ValueError:
        raise Invalid("decay", _("Must be none, linear:DAYS or weekly:RATE, with a rate from 0 to 1.")) from None
    if len(json.dumps(rule.params)) > LONGEST_PARAMS:
        raise Invalid("then", _("A rule's params are at most %(limit)d characters.") % {"limit": LONGEST_PARAMS})
    secrets = SecretFilter()
    return replace(
        rule,
        instruction=clean_text(rule.instruction, "then"),
        intents=tuple(map(secrets.text, rule.intents)),
        topic=secrets.text(rule.topic),
        params=secrets.data(rule.params),
    )


def draft_rule(access: Access, rule: Rule, origin: Origin, *, text: str = "") -> OpenMemory:
    text = text or rule.instruction
    statement = reader().statement(text)
    others = {other: reader().statement(other) for other in {rule.instruction, rule.topic} - {text, ""}}
    is_sensitive = statement.sensitive or any(other.sensitive for other in others.values())
    reading = others.get(rule.instruction, statement).reading
    statement = replace(statement, setting=None, section=Section.STYLE, sensitive=is_sensitive, reading=reading)
    return draft(access, statement, origin, kind=Kind.RULE, rule=rule, attribute=None)
