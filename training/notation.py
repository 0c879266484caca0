"""Read the corpus's marks, which corpus/README.md explains. `python -m training.notation FILE…` checks them."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from profiles.language.keys import KNOWN_KEYS
from profiles.language.labels import ATTRIBUTES, FLAGS, PARTS, ROLES, SENSITIVITIES, TOPICS, MemoryRequest, Section

CORPUS = Path(__file__).parent / "corpus"
SECTIONS = {section.name.lower(): section for section in Section}
OTHER_KINDS = ("other", *MemoryRequest)
KEY_LABELS = {
    label
    for name, key in KNOWN_KEYS.items()
    for label in [f"{name}{sign}{value}" for value in key.values for sign in ("=", "!=")] or [name]
}
LABELS = {
    *(*FLAGS, *KEY_LABELS, *(f"#{topic}" for topic in TOPICS)),
    *(f"={attribute}" for attribute in ATTRIBUTES),
    *(f"@{role}" for role in ROLES),
    *(f"!{kind}" for kind in SENSITIVITIES),
}
MARK = re.compile(rf"(⟦|⟪|⟫|«(?:(?:{'|'.join(PARTS)}):)?|»|\|[^|⟦⟧]*⟧|⟧)")
POINTER = re.compile(r"[?>][1-9]")
CLOSES = {"⟧": "⟦", "⟫": "⟪", "»": "«"}
SPEAKERS = {"U: ": "user", "A: ": "assistant"}


@dataclass(frozen=True)
class Mark:
    turn: int
    start: int
    end: int
    kind: str = ""
    """A section's short name or one of OTHER_KINDS; for a part, one of PARTS."""
    labels: tuple[str, ...] = ()


@dataclass
class Example:
    file: str
    roles: list[str] = field(default_factory=list)
    turns: list[str] = field(default_factory=list)
    spans: list[Mark] = field(default_factory=list)
    anchors: list[Mark] = field(default_factory=list)
    parts: list[Mark] = field(default_factory=list)

    @property
    def statements(self) -> list[Mark]:
        return [span for span in self.spans if span.kind in SECTIONS]

    def words(self, mark: Mark) -> str:
        return self.turns[mark.turn][mark.start : mark.end]


def examples(split: str) -> list[Example]:
    return [parse(line, path.stem) for path in sorted((CORPUS / split).glob("*.txt")) for _, line in lines(path)]


def lines(path: Path) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line.strip() and not line.startswith("# "):
            yield number, line.strip().replace("\\n", "\n")


def parse(line: str, file: str = "") -> Example:
    """Raises ValueError with what is wrong."""
    example = Example(file)
    *before, last = line.split(" >> ")
    for turn in before:
        if turn[:3] not in SPEAKERS:
            raise ValueError("each turn before the last starts with 'U: ' or 'A: '")
        _add_turn(example, SPEAKERS[turn[:3]], turn[3:])
    if example.spans:
        raise ValueError("only the last turn has ⟦…⟧")
    _add_turn(example, "user", last.removeprefix("U: "))
    example.anchors.sort(key=lambda anchor: (anchor.turn, anchor.start, -anchor.end))
    for span in example.spans:
        _check(span, example)
    return example


def _add_turn(example: Example, role: str, marked: str) -> None:
    turn, text = len(example.turns), ""
    opened: list[tuple[str, int]] = []
    for number, piece in enumerate(MARK.split(marked)):
        if number % 2 == 0:
            text += piece
        elif piece[-1] not in CLOSES:
            opened.append((piece, len(text)))
        else:
            opener, start = opened.pop() if opened else ("?", 0)
            if opener[0] != CLOSES[piece[-1]] or not text[start:].strip():
                raise ValueError(f"{piece} closes nothing, or wraps nothing")
            if opener == "⟦":
                kind, *labels = piece.strip("|⟧").split() or [""]
                example.spans.append(Mark(turn, start, len(text), kind, tuple(labels)))
            elif opener == "⟪":
                example.anchors.append(Mark(turn, start, len(text)))
            else:
                example.parts.append(Mark(turn, start, len(text), opener[1:-1] or "value"))
    if opened:
        raise ValueError(f"{opened[-1][0]} is not closed")
    example.roles.append(role)
    example.turns.append(text)


def _check(span: Mark, example: Example) -> None:
    if span.kind not in (*SECTIONS, *OTHER_KINDS):
        raise ValueError(f"{span.kind!r} is no section or kind")
    if any(other is not span and other.start <= span.start < other.end for other in example.spans):
        raise ValueError("⟦…⟧ stands inside another")
    if any(sum(label[0] == sign for label in span.labels) > 1 for sign in "=@"):
        raise ValueError("a statement has one attribute and one subject at most")
    for label in span.labels:
        if POINTER.fullmatch(label) and int(label[1]) > len(example.anchors):
            raise ValueError(f"{label} points at no ⟪…⟫")
        if label not in LABELS and not POINTER.fullmatch(label):
            raise ValueError(f"unknown label {label!r}")


if __name__ == "__main__":
    faults = 0
    for path in map(Path, sys.argv[1:]):
        for number, line in (found := list(lines(path))):
            try:
                parse(line)
            except ValueError as error:
                faults += 1
                print(f"{path}:{number}: {error}")
        print(f"{path}: {len(found)} examples")
    sys.exit(bool(faults))
