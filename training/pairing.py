"""Make the judge's lessons, afresh for each pass: a memory, newer words, and what they make of it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from profiles.language.labels import TOOLS
from profiles.language.outputs import Fate
from profiles.language.terms import keywords
from profiles.language.text import HAN
from profiles.language.windows import Layout, Token
from training.changes import Group
from training.notation import POINTER, Example, Mark
from training.targets import IGNORED

FATES = {
    "K": {Fate.HOLDS: 1.0},
    "S": {Fate.SAME: 1.0},
    "E": {Fate.ENDS: 1.0},
    "P": {Fate.PART_ENDS: 1.0},
    "D": {Fate.HOLDS: 0.45, Fate.ENDS: 0.55},
}
BYSTANDER_CHANCE = {"E": 0.5, "P": 0.5, "D": 0.3, "S": 0.3, "K": 0.1}
SINGLE_VALUED, MANY_VALUED = {"home", "name", "age"}, {"likes", "allergy"}
CROSSABLE = {*SINGLE_VALUED, *MANY_VALUED, *TOOLS, "employer", "job", "school", "diet", "origin"}
ENTANGLED = ({"employer", "job", "school"}, {"diet", "likes", "allergy"}, {"likes", *TOOLS}, {"system", "handset"})
UNSETTLING = {"not", "past", "ended", "new", "fix", "also", "wide"}
CROSSED, FEWEST_CROSSED, UNRELATED = 7000, 8, 3000
LONGEST = 160
OPENING = re.compile(r"I('m| am| have| live| work| like| love| hate| use| prefer| drive| play| take| own| run| eat) ")
FIRST_PERSON = re.compile(r"\b(?:I|my|me|we|our)\b")
THIRD_PERSON = {"'m": "is", " am": "is", " have": "has"}


@dataclass(frozen=True)
class Case:
    name: str
    held: str
    said: str
    label: str
    cut: str = ""


@dataclass(frozen=True)
class Plain:
    """A statement that gives one value and little else."""

    text: str
    attribute: str
    value: str
    subject: str
    labels: frozenset[str]


@dataclass(frozen=True)
class Pair:
    tokens: list[Token]
    fates: list[float]
    """The chance of each Fate."""
    cut: list[int]
    """Where only a part ends: for each token of the memory, whether it is of that part."""


def pair_of(case: Case, layout: Layout) -> Pair:
    tokens, start = layout.pair(case.held, case.said), case.held.find(case.cut)
    cut = [
        int(start < token.end and token.start < start + len(case.cut)) if case.cut and token.turn == 0 else IGNORED
        for token in tokens
    ]
    return Pair(tokens, [FATES[case.label].get(fate, 0.0) for fate in Fate], cut)


class Pairing:
    def __init__(self, groups: list[Group], examples: list[Example], chance: Random) -> None:
        self._groups, self._chance = groups, chance
        self._examples = [each for each in examples if len(each.turns[-1]) <= LONGEST]
        self._statements = [
            (each.words(span), span, each)
            for each in self._examples
            for span in each.statements
            if not any(map(POINTER.fullmatch, span.labels))
        ]

    def cases(self) -> Iterator[Case]:
        for case in (*self._written(), *self._crossed(), *self._unrelated()):
            held = case.held if case.cut else self._typed(case.held).rstrip(".。")
            yield Case(case.name, held, self._typed(case.said), case.label, case.cut)

    def _written(self) -> Iterator[Case]:
        choice, roll = self._chance.choice, self._chance.random
        for group in self._groups:
            for message in group.messages:
                said = message.text
                yield Case(said, self._beside(said, group.wordings), said, message.label, message.cut)
                if message.cut:  # there are few of these
                    yield Case(f"{roll()}{said}", group.wordings[0], said, message.label, message.cut)
                if group.bystanders and roll() < BYSTANDER_CHANCE[message.label]:
                    yield Case(f"~{said}", self._beside(said, group.bystanders), said, "K")
            if len(group.wordings) > 1:
                held, said = self._chance.sample(group.wordings, 2)
                yield Case(f"={group.wordings[0]}", held, said, "S")
            if group.bystanders:
                held, said = self._chance.sample([choice(group.wordings), choice(group.bystanders)], 2)
                yield Case(f"~{group.wordings[0]}", held, said, "K")
            other = choice(self._groups)
            if other.messages and other.file.rstrip("0123456789") != group.file.rstrip("0123456789") and roll() < 0.6:
                yield Case(f"+{group.wordings[0]}", choice(group.wordings), choice(other.messages).text, "K")

    def _crossed(self) -> Iterator[Case]:
        """Two of the reader's plain statements, as they are or with one value in both. Their labels give the fate."""
        choice, roll = self._chance.choice, self._chance.random
        by_attribute = defaultdict(list)
        for plain in filter(None, (_plain(*each) for each in self._statements)):
            by_attribute[plain.attribute, bool(HAN.search(plain.text))].append(plain)
        kinds = [alike for alike in by_attribute.values() if len(alike) > FEWEST_CROSSED]
        for _ in range(CROSSED):
            alike = choice(kinds)
            old, new = choice(alike), choice(alike if roll() < 0.75 else choice(kinds))
            if old.attribute == new.attribute and roll() < 0.5:
                new = replace(new, text=new.text.replace(new.value, old.value), value=old.value)
            if old.text != new.text and (label := _fate(old, new)):
                yield Case(old.text + new.text, old.text, new.text, label)

    def _unrelated(self) -> Iterator[Case]:
        """Most turns change nothing, and the memories that they meet are those that share a word with them."""
        holders = defaultdict(list)
        for text, span, _ in self._statements:
            for word in keywords(text):
                holders[word].append((text, span))
        for example in self._chance.sample(self._examples, UNRELATED):
            said, labels = example.turns[-1], {label for span in example.spans for label in span.labels}
            shared = [word for word in sorted(keywords(said)) if word in holders]
            if not shared or labels & {"new", "ended", "fix", "not", "past"}:
                continue
            # Two statements that share a rare word may well say the same.
            word = max(shared, key=lambda each: len(holders[each])) if example.spans else self._chance.choice(shared)
            held, span = self._chance.choice(holders[word])
            is_akin = {label for label in labels & {*span.labels} if label[0] in "=@" or "/" in label} - {"=likes"}
            if held not in said and not (example.statements and (is_akin or "not" in span.labels)):
                yield Case(held + said, held, said, "K")

    def _beside(self, said: str, facts: list[str]) -> str:
        """Mostly one in the same language."""
        alike = [fact for fact in facts if bool(HAN.search(fact)) == bool(HAN.search(said))]
        return self._chance.choice(alike if alike and self._chance.random() < 0.6 else facts)

    def _typed(self, text: str) -> str:
        roll = self._chance.random()
        if roll < 0.12:
            return text.lower()
        if roll < 0.3:
            return text[0].upper() + text[1:] + ("" if not text[-1].isalnum() else "。" if HAN.search(text) else ".")
        return _as_noted(text) if roll < 0.38 else text


def _as_noted(text: str) -> str:
    """As an agent writes it down."""
    if text.startswith("我") and "我" not in text[1:]:
        return f"用户{text[1:]}"
    if not (found := OPENING.match(text)) or FIRST_PERSON.search(text, found.end()):
        return text
    verb = found[1]
    return f"User {THIRD_PERSON.get(verb, verb.strip() + 's')} {text[found.end() :]}"


def _plain(text: str, span: Mark, example: Example) -> Plain | None:
    inside = [part for part in example.parts if part.turn == span.turn and span.start <= part.start < span.end]
    attribute = next((label[1:] for label in span.labels if label[0] == "="), "")
    if attribute not in CROSSABLE or [part.kind for part in inside] != ["value"]:
        return None
    value, subject = example.words(inside[0]), next((label for label in span.labels if label[0] == "@"), "")
    is_plain = len(keywords(text) - keywords(value)) <= 2 + bool(subject)
    return Plain(text, attribute, value, subject, frozenset(span.labels)) if is_plain else None


def _fate(old: Plain, new: Plain) -> str:
    """Empty where the labels do not settle it."""
    flags, values = new.labels & UNSETTLING, (old.value.casefold(), new.value.casefold())
    if (
        old.labels & UNSETTLING - {"new"}
        or "wide" in flags
        or (old.subject != new.subject and old.subject and new.subject)
    ):
        return ""
    if old.subject != new.subject:
        return "K"
    if old.attribute != new.attribute:
        return "" if any({old.attribute, new.attribute} <= each for each in ENTANGLED) else "K"
    if values[0] == values[1]:
        return "E" if flags & {"not", "ended"} else "" if flags else "S"
    if values[0] in values[1] or values[1] in values[0] or old.attribute in ("diet", "origin"):
        return ""
    if flags & {"not", "ended", "past", "also"} or old.attribute in MANY_VALUED:
        return "" if "fix" in flags else "K"
    return "E" if flags or old.attribute in SINGLE_VALUED else "D"
