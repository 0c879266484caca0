"""Read the example files."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from profiles.language.labels import INTENTS, TOPICS, Section

FOLDER = Path(__file__).parent
BRACKETS = re.compile(r"⟦([^⟦⟧]+)\|([^|⟦⟧]+)⟧")


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    section: Section
    topics: frozenset[str]
    sensitive: bool


@dataclass(frozen=True)
class Message:
    kind: str
    text: str
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Request:
    text: str
    intent: str
    topics: frozenset[str]


def messages(folder: Path) -> list[Message]:
    return [_message(path, line) for path, line in _lines(folder, "*-*.txt")]


def introductions(messages: list[Message], count: int) -> list[Message]:
    """Several one-statement examples run together, as when someone introduces themselves."""
    chance, made = random.Random(0), []
    for kind, joints in (("en-facts", [". ", ". ", " and ", ", "]), ("zh-facts", ["，", "，", "。"])):
        singles = [each for each in messages if each.kind == kind and len(each.spans) == 1 and each.spans[0].start == 0]
        for _ in range(count):
            text, spans = "", []
            for single in chance.sample(singles, chance.randint(2, 5)):
                joint, words = chance.choice(joints) if text else "", single.text[: single.spans[0].end]
                if joint == "，" and not words.startswith(
                    ("我的", "我们", "我家")
                ):  # Chinese drops a subject that it has just named
                    words = words.removeprefix("我")
                spans.append(replace(single.spans[0], start=len(text + joint), end=len(text + joint + words)))
                text += joint + words
            made.append(Message(kind, text, tuple(spans)))
    return made


def requests(folder: Path) -> list[Request]:
    found = []
    for path, line in _lines(folder, "*.txt"):
        if line.startswith("@ "):
            intent, *topics = line[2:].split()
            if intent not in INTENTS or not set(topics) <= set(TOPICS):
                raise ValueError(f"{path.name}: unknown label in {line!r}")
        else:
            found.append(Request(line, intent, frozenset(topics)))
    return found


def pairs(paths: Iterable[Path]) -> list[tuple[str, str]]:
    """A statement, and a request that depends on it."""
    lines = (line.partition("\t") for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    return [(statement, request) for statement, _, request in lines if request]


def _lines(folder: Path, glob: str) -> Iterator[tuple[Path, str]]:
    for path in sorted(folder.glob(glob)):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.strip() and not line.startswith("# "):
                yield path, line.strip().replace("\\n", "\n")


def _message(path: Path, line: str) -> Message:
    text, spans, done = "", [], 0
    for found in BRACKETS.finditer(line):
        text += line[done : found.start()]
        section, *labels = found[2].split()
        topics = frozenset(labels) - {"sensitive"}
        if section.upper() not in Section.__members__ or not topics <= set(TOPICS):
            raise ValueError(f"{path.name}: unknown label in {found[0]!r}")
        spans.append(
            Span(len(text), len(text) + len(found[1]), Section[section.upper()], topics, "sensitive" in labels)
        )
        text, done = text + found[1], found.end()
    return Message(re.sub(r"-\d+$", "", path.stem), text + line[done:], tuple(spans))
