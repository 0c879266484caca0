"""Read a turn for its lasting statements, a note for what it says, and a request for what it needs."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from profiles.language.claims import names_medicine
from profiles.language.clauses import LONGEST_CLAUSE, Passage
from profiles.language.dates import undated
from profiles.language.encoding.encoder import Vectors
from profiles.language.encoding.pair import Encoders
from profiles.language.encoding.store import ModelStore, reader_version
from profiles.language.features import text_features
from profiles.language.heads import head, likeliest
from profiles.language.judge import Judge
from profiles.language.keys import KNOWN_KEYS, Setting
from profiles.language.labels import Aim, Section
from profiles.language.marking import Marked, Marking
from profiles.language.network import Network
from profiles.language.outputs import Tag
from profiles.language.patterns import patterns
from profiles.language.reading import REFERENT_JOINT, Reading
from profiles.language.rules import Rule
from profiles.language.secrets import MARKER, without_secrets
from profiles.language.spans import Place, covered
from profiles.language.terms import keywords, terms
from profiles.language.text import HAN, fold, words
from profiles.language.windows import Earlier
from profiles.tuning import Tuning

LONGEST_REQUEST = 600
REQUEST_END = 250
FILLERS = 1
STRAY = 4
"""Bytes. So short a stretch of someone else's words is a slip of the reader's."""
TOPIC_OF = {"employer": "work", "home": "place"}
"""A change of employer is about work, whatever the topic head makes of the company's name."""


@dataclass(frozen=True)
class Statement:
    text: str
    quote: str
    section: Section
    topics: frozenset[str]
    sensitive: bool
    setting: Setting | None
    vectors: Vectors
    reading: Reading
    rule: Rule | None = None
    place: tuple[int, int] | None = None
    """Where it stands in its turn."""

    @cached_property
    def keywords(self) -> frozenset[str]:
        return keywords(self.text)

    @property
    def facets(self) -> frozenset[str]:
        return self.topics | self.reading.facets


@dataclass(frozen=True)
class Heard:
    """What a turn holds. The places are in its text."""

    statements: list[Statement] = field(default_factory=list)
    not_theirs: list[tuple[int, int]] = field(default_factory=list)
    """Pasted or quoted, another speaker's, or said in play."""
    to_forget: list[tuple[int, int]] = field(default_factory=list)
    is_withheld: bool = False
    """They asked that it not be kept, so it has no statements."""
    is_only_asking: bool = False
    """That was all that they said, so they mean the turn before or the one after."""
    asks_to_remember: bool = False


@dataclass(frozen=True)
class Request:
    vectors: Vectors
    keywords: frozenset[str]
    topics: dict[str, float]
    intent: str
    aims: dict[str, float]

    @property
    def aim(self) -> Aim:
        return Aim(likeliest(self.aims))


class Models:
    """Loaded when first needed, and once a process."""

    def __init__(self, store: ModelStore) -> None:
        self.encoders = Encoders(store)
        self._store, self._loading = store, threading.Lock()
        self._network: Network | None = None

    @property
    def network(self) -> Network:
        with self._loading:
            self._network = self._network or Network(self._store)
            return self._network

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.network)

    def load(self) -> None:
        self.encoders.load()
        self.network.encode([], "")


class Reader:
    def __init__(self, models: Models, tuning: Tuning) -> None:
        self.models, self.encoders = models, models.encoders
        self._tuning = tuning

    def hear(self, passage: Passage, before: Sequence[Earlier] = ()) -> Heard:
        """Secrets must have been dropped from the passage, and from the turns before it."""
        if not (marking := self._marking(before, passage.prose, passage.start, passage.end)):
            return Heard()
        if asking := marking.places(Tag.WITHHOLD):
            rest = keywords(patterns("talk", "forget_frame").remove(fold(covered(passage.prose, asking, " "))))
            return Heard(is_withheld=True, is_only_asking=len(rest) <= FILLERS and not marking.spans())
        found = [each for each in marking.statements() if _may_be_kept(each) and not _is_fragment(each, passage)]
        # "How long have you had it?" can bring back what was said off the record.
        own_turns = (earlier.text for earlier in before if earlier.role == "user")
        if any(marked.leans_back for marked in found) and any(map(self.asks_to_withhold, own_turns)):
            found = [marked for marked in found if not marked.leans_back]
        statements = [
            replace(self._statement(marked, vectors, setting), place=(marked.start, marked.end))
            for marked, vectors in zip(found, self.encoders.statements([each.text for each in found]), strict=True)
            for setting in (marked.reading.chooses if marked.reading.chooses and not marked.rule else [None])
        ]
        last_said = {each.setting.name: each for each in statements if each.setting}
        statements = [each for each in statements if not each.setting or last_said[each.setting.name] is each]
        to_forget = _clauses_at(passage, marking.places(Tag.FORGET))
        others = [
            (start, end) for start, end in marking.places(Tag.OTHER) if len(passage.prose[start:end].encode()) > STRAY
        ]
        not_theirs = sorted({*others, *_clauses_at(passage, others)})
        return Heard(statements, not_theirs, to_forget, asks_to_remember=bool(marking.places(Tag.REMEMBER)))

    def asks_to_withhold(self, turn: str) -> bool:
        """At its start or its end, which is where that is said of a long turn."""
        marking = self._marking([], _ends(turn))
        return bool(marking and marking.places(Tag.WITHHOLD))

    def statement(self, text: str, setting: Setting | None = None) -> Statement:
        """Describe a text that is to be kept whatever it says."""
        marked = self._whole(text)
        chosen = marked.reading.chooses
        setting = setting or (chosen[0] if len(chosen) == 1 and not marked.rule else None)
        return self._statement(marked, self.encoders.statements([text])[0], setting)

    def reading(self, text: str) -> Reading:
        return self._whole(text).reading

    def request(self, text: str, *, across_languages: bool = False, vectors: Vectors | None = None) -> Request:
        text = without_secrets(_ends(text))
        vectors = vectors or self.encoders.request(text, across_languages=across_languages)
        features = text_features(text)
        is_of_home = patterns("claims", "near_home").search(fold(text))
        return Request(
            vectors=vectors,
            keywords=keywords(text),
            topics=head("topic").chances(vectors.best(), features) | ({"place": 1} if is_of_home else {}),
            intent=likeliest(head("intent").chances(vectors.best(), features)),
            aims=head("aim").chances(vectors.best(), features),
        )

    def _marking(self, before: Sequence[Earlier], text: str, start: int = 0, end: int | None = None) -> Marking | None:
        encoded = self.models.network.encode(before, text, start, end)
        return Marking(self.models.network, encoded, before, text, self._tuning) if encoded else None

    def _whole(self, text: str) -> Marked:
        """A text of several statements has no one attribute or key, and is sensitive if any of them is."""
        marking = self._marking([], undated(text))
        if not (marking and (whole := marking.statement(marking.whole(), may_lean=False))):
            return Marked(0, len(text), text, Section.BASIC, Reading(reader_version()), None, leans_back=False)
        found = [each for span in marking.spans() if (each := marking.statement(span, may_lean=False))]
        sensitivity = next(filter(None, (each.reading.sensitivity for each in (whole, *found))), "")
        if len(found) > 1:
            flags = ("must",) if any("must" in each.reading.flags for each in found) else ()
            whole = replace(whole, reading=Reading(reader_version(), whole.reading.subject, flags=flags), rule=None)
        elif found and 2 * len(found[0].text) > len(text):
            whole = found[0]
        return replace(whole, text=text, reading=replace(whole.reading, sensitivity=sensitivity))

    def _statement(self, marked: Marked, vectors: Vectors, setting: Setting | None) -> Statement:
        text, reading, section = marked.text, marked.reading, marked.section
        rule = None if setting else marked.rule
        if setting and (known := KNOWN_KEYS.get(setting.name)):
            section, topics = known.section, {known.topic}
        else:
            chances = head("topic").chances(vectors.best(), text_features(text))
            topics = {likeliest(chances), *(name for name in chances if chances[name] >= self._tuning.topic_chance)}
            if _is_doubtful(reading, text, topics):
                reading = replace(reading, is_sure=False)
            topics |= {TOPIC_OF[reading.attribute]} if reading.attribute in TOPIC_OF else set()
            topics |= {"answers"} if section == Section.STYLE and "devices" not in topics else set()
        return Statement(
            text=text,
            quote=text,
            section=Section.STYLE if rule else section,
            topics=frozenset(topics),
            sensitive=bool(reading.sensitivity) or names_medicine(text),
            setting=setting,
            vectors=vectors,
            reading=reading,
            rule=rule,
        )


def _clauses_at(passage: Passage, places: list[Place]) -> list[Place]:
    found = [(each.start, each.end) for each in passage.clauses]
    return [(first, last) for first, last in found if any(first < end and start < last for start, end in places)]


def _ends(text: str) -> str:
    """The request in a long prompt stands at one end or the other."""
    return text if len(text) <= LONGEST_REQUEST else f"{text[:REQUEST_END]} {text[-REQUEST_END:]}"


def _is_doubtful(reading: Reading, text: str, topics: set[str]) -> bool:
    """A home or an employer replaces the last one unasked, so it needs more than the reader's word.

    Its value must be written as a name, where there are capitals at all, and must not open the sentence, as in "Bees
    live here". The topic head must find a home a place.
    """
    is_unnamed = reading.value.islower() and reading.value.isascii() and not (text.islower() or HAN.search(text))
    is_elsewhere = reading.attribute == "home" and not topics & {"place", "home", "travel"}
    is_its_subject = bool(reading.value) and text.startswith(f"{reading.value} ") and not reading.own_words
    return reading.attribute in TOPIC_OF and (is_unnamed or is_elsewhere or is_its_subject)


def _is_fragment(marked: Marked, passage: Passage) -> bool:
    """Words out of the middle of a clause that do not say whose they are, and in which no label was found."""
    reading, own = marked.reading, fold(passage.prose[marked.start : marked.end])
    if (
        reading.attribute not in ("", "likes")
        or reading.sensitivity
        or reading.chooses
        or marked.section == Section.STYLE
    ):
        return False
    if reading.own_words and REFERENT_JOINT in marked.text and not keywords(own):
        return True
    clause = next((each for each in reversed(passage.clauses) if each.start <= marked.start), None)
    before = fold(passage.prose[clause.start : marked.start]) if clause else ""
    since_break = before[max((found.end() for found in patterns("grammar", "break").finditer(before)), default=0) :]
    is_theirs = reading.subject or patterns("grammar", "first_person").search(own)
    return not (is_theirs or reading.own_words or HAN.search(own)) and len(words(since_break)) > FILLERS


def _may_be_kept(marked: Marked) -> bool:
    """One word alone says nothing, and the words around a secret are about the secret."""
    says_something = bool(terms(fold(marked.text)) or marked.reading.attribute)
    return (
        len(words(marked.text)) > 1
        and says_something
        and len(marked.text) <= LONGEST_CLAUSE
        and MARKER not in marked.text
    )
