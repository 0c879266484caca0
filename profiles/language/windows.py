"""Lay a turn out for the network, after the turns before it or beside a memory. Training and serving share this."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from profiles.language.encoding.tokens import END, START, piece_model, token_id
from profiles.language.text import fold

WHOLE = 160
"""A turn of up to this many tokens is read at once. A longer one is read STRIDE at a time, with some on each side."""
STRIDE, OPENING, BEHIND, AHEAD = 96, 24, 24, 16
LAST_TURN, OLDER_TURN = (20, 44), (26, 10)
"""How many tokens are kept of the start and of the end of an earlier turn."""
HELD_ENDS, SAID_ENDS = (40, 8), (60, 20)
CHARACTERS_A_TOKEN = 16
STEM = re.compile(r"[\u3040-\u9fff]|\d+|([^\W\d\u3040-\u9fff]{1,4})[^\W\d\u3040-\u9fff]*")


class Segment(IntEnum):
    TURN = 0
    USER = 1
    ASSISTANT = 2
    HELD = 3
    HELD_AND_SAID = 4
    """A word of the memory that the newer words have too. A small model is slow to learn that match by itself."""
    SAID = 5
    SAID_AND_HELD = 6


@dataclass(frozen=True)
class Earlier:
    """A turn before the one that is read."""

    role: str
    text: str


class Token(NamedTuple):
    id: int
    turn: int
    """Its place among the earlier turns and then the one that is read, or -1 for a separator."""
    start: int = 0
    end: int = 0
    segment: Segment = Segment.TURN


@dataclass(frozen=True)
class Window:
    tokens: list[Token]
    own: slice
    """The tokens that this window judges. The rest are there to be seen."""


class Layout:
    def __init__(self, vocabulary: Path) -> None:
        self._pieces = piece_model(vocabulary)

    def windows(self, before: Sequence[Earlier], text: str, start: int = 0, end: int | None = None) -> list[Window]:
        """Each token of `text[start:end]` is the own of one window."""
        turn = len(before)
        context = [Token(START, -1), *self._context(before)]
        lead = self._ends(text[:start], turn, (OPENING, BEHIND))
        tokens = lead + self._tokens(text, turn, start, end)
        stride = WHOLE if len(tokens) <= WHOLE else STRIDE
        windows = []
        for first in range(len(lead), len(tokens), stride):
            seen = context + tokens[: min(OPENING, first)] + tokens[max(first - BEHIND, OPENING) : first]
            own = slice(len(seen), len(seen) + min(stride, len(tokens) - first))
            windows.append(Window([*seen, *tokens[first : first + stride + AHEAD], Token(END, -1)], own))
        return windows

    def pair(self, held: str, said: str) -> list[Token]:
        """For the judge. The memory's tokens are those of turn 0."""
        tokens = [Token(START, -1, segment=Segment.HELD)]
        for turn, (text, other, segment, ends) in enumerate(
            [(held, said, Segment.HELD, HELD_ENDS), (said, held, Segment.SAID, SAID_ENDS)]
        ):
            shared = _shared_places(text, other)
            for token in self._ends(text, turn, ends):
                tokens.append(token._replace(segment=Segment(segment + (token.start in shared))))
            tokens.append(Token(END, -1, segment=segment))
        return tokens

    def _context(self, before: Sequence[Earlier]) -> list[Token]:
        tokens = []
        for turn, earlier in enumerate(before):
            segment = Segment.USER if earlier.role == "user" else Segment.ASSISTANT
            kept = self._ends(earlier.text, turn, LAST_TURN if turn == len(before) - 1 else OLDER_TURN)
            tokens += [token._replace(segment=segment) for token in (*kept, Token(END, -1))]
        return tokens

    def _ends(self, text: str, turn: int, sizes: tuple[int, int]) -> list[Token]:
        head, tail = sizes
        if len(text) <= (head + tail) * CHARACTERS_A_TOKEN:
            tokens = self._tokens(text, turn)
        else:
            tokens = self._tokens(text, turn, 0, head * CHARACTERS_A_TOKEN)
            tokens += self._tokens(text, turn, len(text) - tail * CHARACTERS_A_TOKEN)
        return tokens[:head] + tokens[head:][-tail:]

    def _tokens(self, text: str, turn: int, start: int = 0, end: int | None = None) -> list[Token]:
        # SentencePiece takes a line break for a space, and pasted text shows by its line breaks.
        part = text[start:end].replace("\n", "¶")
        found = self._pieces.encode(part, return_type="offset_mapping")
        return [
            Token(token_id(piece), turn, start + last - size, start + last)
            for piece, (first, last) in zip(found["ids"], found["offsets"], strict=True)
            if (size := len(part[first:last].lstrip()))
        ]


def _shared_places(text: str, other: str) -> set[int]:
    """The characters of its words that begin as a word of the other does."""
    stems = {found[1] or found[0] for found in STEM.finditer(fold(other))}
    matched = (found for found in STEM.finditer(fold(text)) if (found[1] or found[0]) in stems)
    return {place for found in matched for place in range(*found.span())}
