"""Rules: what to do, and for which requests."""

from dataclasses import dataclass, field
from typing import Any

from profiles.language.patterns import named_patterns, patterns
from profiles.language.terms import keywords
from profiles.language.text import fold


@dataclass(frozen=True)
class Rule:
    """Data, never code. Each part of "when" that is given must hold. The field names are part of the stored format."""

    instruction: str
    intents: tuple[str, ...] = ()
    topic: str = ""
    min_turns: int = 0
    params: dict[str, Any] = field(default_factory=dict)
    decay: str = "none"
    is_taboo: bool = False

    @property
    def is_conditional(self) -> bool:
        return bool(self.intents or self.topic or self.min_turns)


def spoken_rule(condition: str, instruction: str) -> Rule:
    """From the halves of "Whenever I ask for code, list the steps first"."""
    folded = patterns("talk", "any_request").remove(fold(condition))
    for intent, names in named_patterns("talk", "intents"):
        if names.search(folded):
            return Rule(instruction, intents=(intent,), topic=_topic(condition, names.remove(folded)))
    return Rule(instruction, topic=_topic(condition, folded))


def _topic(condition: str, rest: str) -> str:
    """Empty if nothing but the kind of request was named. "I ask about cooking" is about cooking."""
    lead = patterns("talk", "asking").match(fold(condition))
    return condition[lead.end() if lead else 0 :] if keywords(rest) else ""
