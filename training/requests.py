"""Read the examples that teach recall: requests, and pairs of a statement and a request."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from profiles.language.labels import INTENTS, TOPICS
from training.notation import CORPUS, lines


@dataclass(frozen=True)
class Request:
    text: str
    intent: str
    topics: frozenset[str]


def requests() -> list[Request]:
    found = []
    for path in sorted(CORPUS.glob("requests/*.txt")):
        for _, line in lines(path):
            if line.startswith("@ "):
                intent, *topics = line[2:].split()
                if intent not in INTENTS or not set(topics) <= set(TOPICS):
                    raise ValueError(f"{path.name}: unknown label in {line!r}")
            else:
                found.append(Request(line, intent, frozenset(topics)))
    return found


def labelled(folder: str) -> list[tuple[str, str]]:
    """Each text with the label of the `@` line above it."""
    found = []
    for path in sorted((CORPUS / folder).glob("*.txt")):
        for _, line in lines(path):
            if line.startswith("@ "):
                label = line[2:].strip()
            else:
                found.append((line, label))
    return found


def pairs(paths: Iterable[Path]) -> list[tuple[str, str]]:
    """A statement, and a request that depends on it."""
    rows = (line.partition("\t") for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    return [(statement, request) for statement, _, request in rows if request]
