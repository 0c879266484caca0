"""Read a message for its lasting statements, a note for what it is about, and a request for what it needs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from profiles.language.attributes import asks_of_home, implied_attribute, implied_topic
from profiles.language.claims import is_correction, is_sensitive
from profiles.language.clauses import Clause, Passage, split
from profiles.language.encoding.encoder import Vectors
from profiles.language.encoding.pair import Encoders
from profiles.language.features import text_features
from profiles.language.heads import head
from profiles.language.keys import KNOWN_KEYS, Setting
from profiles.language.labels import Section
from profiles.language.lasting import lasting_clauses
from profiles.language.rules import Rule, is_standing_rule, spoken_rule
from profiles.language.secrets import without_secrets
from profiles.language.terms import keywords
from profiles.language.text import fold
from profiles.language.wishes import wishes
from profiles.tuning import Tuning

LONGEST_REQUEST = 600
REQUEST_END = 250


@dataclass(frozen=True)
class Statement:
    text: str
    quote: str
    section: Section
    topics: frozenset[str]
    sensitive: bool
    setting: Setting | None
    correction: bool
    vectors: Vectors
    rule: Rule | None = None
    implied: str | None = None
    """An attribute that only the rest of its sentence gives it."""


@dataclass(frozen=True)
class Request:
    vectors: Vectors
    keywords: frozenset[str]
    topics: dict[str, float]
    intent: str


class Reader:
    def __init__(self, encoders: Encoders, tuning: Tuning) -> None:
        self.encoders = encoders
        self._tuning = tuning

    def statements(self, passage: Passage) -> list[Statement]:
        """The lasting statements of a message from which the secrets have been dropped."""
        return [
            self._statement(found.clause.text, found.vectors, found.setting, found.clause)
            for found in lasting_clauses(passage, self.encoders, self._tuning.lasting_chance)
        ]

    def note(self, text: str, setting: Setting | None = None) -> Statement:
        """Describe a text that is to be kept whatever it says."""
        return self._statement(text, self.encoders.statements([text])[0], setting or _only_setting(text))

    def request(self, text: str, *, across_languages: bool = False) -> Request:
        if len(text) > LONGEST_REQUEST:  # the question in a long prompt stands at one end or the other
            text = f"{text[:REQUEST_END]} {text[-REQUEST_END:]}"
        text = without_secrets(text)
        vectors, features = self.encoders.request(text, across_languages=across_languages), text_features(text)
        return Request(
            vectors=vectors,
            keywords=keywords(text),
            topics=head("topic").chances(vectors.best(), features) | ({"place": 1} if asks_of_home(text) else {}),
            intent=_likeliest(head("intent").chances(vectors.best(), features)),
        )

    def _statement(
        self, text: str, vectors: Vectors, setting: Setting | None, clause: Clause | None = None
    ) -> Statement:
        features = text_features(text)
        about, topics = head("section").chances(vectors, features), head("topic").chances(vectors.best(), features)
        seems_sensitive = about.pop("sensitive") >= self._tuning.sensitive_chance / (
            3 if topics["health"] >= 0.5 else 1
        )
        implied = implied_attribute(text, clause.sentence) if clause else None
        if topic := implied_topic(text, implied):
            topics[topic] = 1
        statement = Statement(
            text=text,
            quote=clause.quote if clause else text,
            section=Section(_likeliest(about)),
            topics=frozenset([_likeliest(topics), *_at_least(topics, self._tuning.topic_chance)]),
            sensitive=seems_sensitive or is_sensitive(text),
            setting=setting,
            correction=is_correction((clause.lead if clause else "") + fold(text)),
            vectors=vectors,
            implied=implied,
        )
        if setting and (known := KNOWN_KEYS.get(setting.name)):
            return replace(statement, section=known.section, topics=frozenset([known.topic]))
        if (
            not setting
            and (statement.section == Section.STYLE or is_standing_rule(text))
            and (rule := spoken_rule(text))
        ):
            return replace(statement, section=Section.STYLE, rule=rule)
        return statement


def _only_setting(text: str) -> Setting | None:
    passage = split(text)
    found = [wish.setting for each in wishes(passage).values() for wish in each]
    return found[0] if len(found) == len(passage.clauses) == 1 else None


def _likeliest(chances: dict[str, float]) -> str:
    return max(chances, key=chances.__getitem__)


def _at_least(chances: dict[str, float], floor: float) -> Iterable[str]:
    return (label for label, chance in chances.items() if chance >= floor)
