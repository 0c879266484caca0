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


def spoken_rule(text: str) -> Rule | None:
    """The rule in "Whenever I ask for code, list the steps first", or in "Never mention my ex"."""
    folded = fold(text).rstrip(" .!。")
    if patterns("talk", "taboo").match(folded):
        return Rule(instruction=text, is_taboo=True)
    if not (found := patterns("talk", "rule").match(folded)):
        return None
    instruction, condition = text[slice(*found.span("then"))], text[slice(*found.span("when"))]
    for intent, names in named_patterns("talk", "intents"):
        if names.search(found["when"]):
            has_more = keywords(names.remove(found["when"]))
            return Rule(instruction, intents=(intent,), topic=condition if has_more else "")
    return Rule(instruction, topic=condition if keywords(patterns("talk", "any_request").remove(found["when"])) else "")


def is_standing_rule(text: str) -> bool:
    """Plainly meant for good, so that no head need be asked."""
    rule = spoken_rule(text)
    return bool(rule and (rule.is_taboo or patterns("talk", "standing_rule").match(fold(text))))
