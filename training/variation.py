"""Vary an example as people's typing does, so that each pass sees it a little differently."""

import re
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from random import Random

from profiles.language.reading import ANSWER_JOINT, REFERENT_JOINT
from profiles.language.text import HAN
from training.notation import POINTER, Example, Mark

APOSTROPHE = re.compile(r"(?<=[a-zA-Z])['’](?=[a-z])")
PUNCTUATION = re.compile(r"[.,!?](?= |$)|[，。！？]")
LONG_WORD = re.compile(r"(?<=[a-z]{2})[a-z]{2}(?=[a-z]{2})")
SHORT = 70


class Variation:
    def __init__(self, examples: list[Example], chance: Random) -> None:
        self._chance = chance
        self._statements: dict[str, list[Example]] = {}
        self._small_talk: dict[str, list[Example]] = {}
        self._replies: dict[str, list[str]] = {}
        for example in examples:
            language = _language(example)
            if _is_plain_statement(example):
                self._statements.setdefault(language, []).append(example)
            elif not example.spans and example.file.endswith("companion-chat") and len(example.turns[-1]) <= SHORT:
                self._small_talk.setdefault(language, []).append(example)
            elif len(example.turns) > 1 and example.roles[-2] == "assistant" and not example.spans:
                self._replies.setdefault(language, []).append(example.turns[-2])

    def of(self, example: Example) -> Example:
        example, happens = deepcopy(example), self._happens
        if len(example.spans) == 1 and any(map(POINTER.fullmatch, example.spans[0].labels)) and happens(0.1):
            return _as_stored(example)
        language, is_own = _language(example), len(example.statements) == len(example.spans)
        if _is_plain_statement(example) and happens(0.1):
            for _ in range(self._chance.choice([1, 1, 2, 3])):
                self._join(example, self._chance.choice(self._statements[language]))
        if is_own and len(example.turns) == 1 and language in self._small_talk and happens(0.06):
            lead = self._chance.choice(self._small_talk[language]).turns[-1]
            _rewrite(example, 0, 0, 0, lead + ("" if HAN.search(lead) else " "))
        elif is_own and language in self._small_talk and happens(0.012):
            self._bury(example, language)
        if language in self._replies:
            self._add_context(example, language)
        last = len(example.turns) - 1
        if happens(0.2):
            example.turns[last] = "".join(each.lower()[0] for each in example.turns[last])
            if happens(0.5):
                _substitute(example, APOSTROPHE, lambda _: "")
        elif happens(0.15):
            example.turns[last] = example.turns[last][0].upper()[0] + example.turns[last][1:]
        if is_own and happens(0.1):
            _substitute(example, PUNCTUATION, lambda found: "" if found.isascii() else " ")
        elif happens(0.3):
            _toggle_full_stop(example)
        if happens(0.06):
            _substitute(example, LONG_WORD, lambda found: found[::-1] if happens(0.25) else found)
        return example

    def _happens(self, chance: float) -> bool:
        return self._chance.random() < chance

    def _join(self, example: Example, other: Example) -> None:
        """As when someone introduces themselves."""
        text = example.turns[0][: example.spans[-1].end]
        text += self._chance.choice(["，", "。"] if HAN.search(text) else [". ", ". ", " and ", ", "])
        example.spans += [_moved(mark, len(text)) for mark in other.spans]
        example.parts += [_moved(mark, len(text)) for mark in other.parts]
        example.turns[0] = text + other.turns[0]

    def _bury(self, example: Example, language: str) -> None:
        """In a turn that is long enough to take several windows."""
        last = len(example.turns) - 1
        before, after = (
            " ".join(
                each.turns[-1] for each in self._chance.sample(self._small_talk[language], self._chance.randint(0, 10))
            )
            for _ in range(2)
        )
        _rewrite(example, last, 0, 0, before and f"{before} ")
        stop = "" if not example.turns[last][-1].isalnum() else "。" if language == "zh" else "."
        example.turns[last] += f"{stop} {after}".rstrip()

    def _add_context(self, example: Example, language: str) -> None:
        """Real turns nearly always follow others, and real replies are longer than the corpus's."""
        reply = self._chance.choice(self._replies[language])
        if len(example.turns) == 1 and self._happens(0.12):
            _put_before(example, "assistant", reply)
            if self._happens(0.5):
                _put_before(example, "user", self._chance.choice(self._statements[language]).turns[0])
        elif example.roles[0] == "assistant" and self._happens(0.15):
            _put_before(example, "user", self._chance.choice(self._statements[language]).turns[0])
        elif example.roles[-2:-1] == ["assistant"] and not reply.endswith(("?", "？")) and self._happens(0.25):
            _rewrite(example, len(example.turns) - 2, 0, 0, reply + " ")


def _language(example: Example) -> str:
    return example.file.partition("-")[0]


def _is_plain_statement(example: Example) -> bool:
    """One that opens with its subject, and has nothing but a full stop after it."""
    if len(example.turns) > 1 or example.anchors or len(example.spans) != 1 or len(example.statements) != 1:
        return False
    text, span = example.turns[0], example.spans[0]
    return span.start == 0 and len(text) - span.end <= 1 and text.lower().startswith(("i ", "i'", "my ", "我"))


def _as_stored(example: Example) -> Example:
    """A statement joined to what it leans on, as it is when an import or a newer reader reads it again."""
    [span] = example.spans
    pointers = sorted(filter(POINTER.fullmatch, span.labels))
    pieces = [
        (example.anchors[int(each[1]) - 1], ANSWER_JOINT if each[0] == "?" else REFERENT_JOINT) for each in pointers
    ]
    text, parts = "", []
    for mark, joint in [*pieces, (span, "")]:
        inside = [part for part in example.parts if part.turn == mark.turn and mark.start <= part.start < mark.end]
        parts += [replace(_moved(part, len(text) - mark.start), turn=0) for part in inside]
        text += example.words(mark) + joint
    whole = Mark(0, 0, len(text), span.kind, tuple(label for label in span.labels if label not in pointers))
    return Example(example.file, ["user"], [text], [whole], parts=parts)


def _moved(mark: Mark, by: int) -> Mark:
    return replace(mark, start=mark.start + by, end=mark.end + by)


def _put_before(example: Example, role: str, text: str) -> None:
    example.roles.insert(0, role)
    example.turns.insert(0, text)
    for marks in (example.spans, example.anchors, example.parts):
        marks[:] = [replace(mark, turn=mark.turn + 1) for mark in marks]


def _toggle_full_stop(example: Example) -> None:
    last, text = len(example.turns) - 1, example.turns[-1]
    if len(text) > 1 and text[-1] in ".。":
        _rewrite(example, last, len(text) - 1, len(text), "")
    elif text[-1].isalnum():
        example.turns[last] += "。" if HAN.search(text) else "."


def _substitute(example: Example, pattern: re.Pattern[str], change: Callable[[str], str]) -> None:
    for found in reversed([*pattern.finditer(example.turns[-1])]):
        if len(found[0]) < len(example.turns[-1]):
            _rewrite(example, len(example.turns) - 1, *found.span(), change(found[0]))


def _rewrite(example: Example, turn: int, start: int, end: int, new: str) -> None:
    """The marks stay on their words."""

    def place(old: int) -> int:
        return old + len(new) - (end - start) if old >= end else old

    example.turns[turn] = example.turns[turn][:start] + new + example.turns[turn][end:]
    for marks in (example.spans, example.anchors, example.parts):
        marks[:] = [replace(m, start=place(m.start), end=place(m.end)) if m.turn == turn else m for m in marks]
