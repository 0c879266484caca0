"""Drop passwords, keys, and card and ID numbers from text, before anything else sees it.

The facts beside a secret stay, and so do postal, area, error and discount codes. A question marks its answer as a
secret only if both come in one request. After a request for a password, a few unrelated words may be dropped too.
"""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from stdnum import luhn

from profiles.language.patterns import Patterns, tables
from profiles.language.text import plain

MARKER = "[removed]"
KINDS = (
    *("private_key", "url_credentials", "password", "pin", "api_key", "iban"),
    *("passport_number", "licence_number", "national_id", "card_number"),
)
NUMBERS = ("iban", "national_id", "card_number")
"""Known by their shape, which a stretch of a UUID or a hash often has by chance."""
ASKED_FOR = {"password": "password", "pin": "pin", "code": "pin", "api_key": "api_key", "card_number": "card_number"}
"""What an assistant may ask for, and the kind of secret that answers it."""
QUESTION_ENDS, ANSWER_START = 500, 1000
"""How many characters are read at each end of the assistant's turn, and at the start of the reply."""
SHORTEST_REPEATED, MOST_REPEATED = 4, 20
"""Of the answers that are looked for again in later turns."""
LONG_TEXT, MOST_TEXTS, MOST_PLACES = 2000, 256, 500
"""Of the texts whose secrets' places are remembered."""
STRAY = re.compile("[\0\u200b\u2060\ufeff\ufffd]")
"""Unseen or mended characters. One may stand for a space beside a secret, or be a part of it."""

Place = tuple[int, int, str]
"""A secret's start, end and kind."""
Finder = Callable[[str], Iterator[Place]]


class SecretFilter:
    """Drops secrets from all that it is shown, and keeps count of their kinds."""

    def __init__(self) -> None:
        self._kinds: set[str] = set()
        self._answers: dict[str, str] = {}

    @property
    def dropped(self) -> list[str]:
        return sorted(self._kinds)

    def text(self, text: str) -> str:
        return self._drop(text, [])

    def answer(self, text: str, *, question: str) -> str:
        """The same for a turn of a conversation, in which a question can tell that a bare word or number is a secret.

        Such a secret is also dropped from the later turns that this filter is shown, since either side may repeat it.
        """
        spelt = plain(text)
        places = _unless_harmless([*_find_answers(spelt, question)], spelt)
        for start, end, kind in places:
            if end - start >= SHORTEST_REPEATED and len(self._answers) < MOST_REPEATED:
                self._answers[spelt[start:end]] = kind
        repeats = [(*span, kind) for secret, kind in self._answers.items() for span in _occurrences(secret, spelt)]
        return self._drop(text, places + repeats)

    def _drop(self, text: str, answers: list[Place]) -> str:
        spelt = plain(text)
        spellings = dict.fromkeys([spelt, STRAY.sub(" ", spelt)])
        found = [place for each in spellings for find in (_find, _find_more) for place in _once(find, each)]
        if places := [*found, *answers]:
            places = _outside(places, _spans("postal_code", "harmless", spelt))
        if numbers := [place for place in places if place[2] in NUMBERS]:
            others = [place for place in places if place[2] not in NUMBERS]
            places = others + _outside(numbers, _spans("identifier", "harmless", spelt))
        cleaned, kinds = _without(text, places)
        self._kinds |= kinds
        return cleaned

    def data(self, data: Any, field: str = "") -> Any:
        """The same for JSON, in which a field's name can tell that its value is a secret."""
        if isinstance(data, dict):
            return {self.text(name): self.data(value, name) for name, value in data.items()}
        if isinstance(data, list):
            return [self.data(value, field) for value in data]
        if data is None or isinstance(data, bool):
            return data
        if _patterns("secret_field").search(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", plain(field[-100:]))):
            self._kinds.add("password")
            return MARKER
        # After its field's name, the value reads like prose: "licence number: 4471 0923".
        label = f"{field[-100:].replace('_', ' ')}: "
        cleaned = self.text(label + str(data))
        if cleaned == label + str(data):
            return data
        return cleaned.removeprefix(label) if cleaned.startswith(label) else self.text(str(data))


def without_secrets(text: str) -> str:
    return SecretFilter().text(text)


def for_digest(text: str) -> str:
    """What a turn is known by, to be hashed and never kept: it may still hold a secret.

    It depends on neither the question nor the patterns in `more`, so a turn stays known when its history is trimmed
    and when the filter learns to find more.
    """
    return _without(text, _once(_find, plain(text)))[0]


def _without(text: str, places: Iterable[Place]) -> tuple[str, set[str]]:
    pieces, kinds, done = [], set(), 0
    for start, end, kind in sorted(places, key=lambda place: place[0]):
        if start >= done:
            pieces += [text[done:start], MARKER]
            kinds.add(kind)
        done = max(done, end)
    return "".join([*pieces, text[done:]]), kinds


def _outside(places: list[Place], spared: Iterable[tuple[int, int]]) -> list[Place]:
    covered = {at for start, end in spared for at in range(start, end)}
    return [(start, end, kind) for start, end, kind in places if not covered.issuperset(range(start, end))]


def _unless_harmless(places: list[Place], text: str) -> list[Place]:
    return places and _outside(places, [*_spans("code", "harmless", text), *_occurrences(MARKER, text)])


def _occurrences(words: str, text: str) -> Iterator[tuple[int, int]]:
    """Found without a pattern, since `re` would keep a secret in its cache."""
    start = text.find(words)
    while start >= 0:
        end = start + len(words)
        if words == MARKER or not any(
            each.isascii() and each.isalnum() for each in text[start - 1 : start] + text[end : end + 1]
        ):
            yield start, end
        start = text.find(words, end)


@cache
def _patterns(name: str, part: str = "patterns") -> Patterns:
    return Patterns(
        (source for table in tables("secrets") for source in table.get(part, {}).get(name, [])), re.IGNORECASE
    )


def _spans(name: str, part: str, text: str) -> Iterator[tuple[int, int]]:
    for found in _patterns(name, part).finditer(text):
        yield from map(found.span, found.re.groupindex or [0])


def _has_check_digit(candidate: str) -> bool:
    digits = re.sub(r"\D", "", candidate)
    return 12 <= len(digits) <= 19 and luhn.is_valid(digits)


def _looks_random(candidate: str) -> bool:
    """Keys change between capitals, small letters and digits far more often than names and paths do."""
    classes = [character.isupper() + 2 * character.isdigit() for character in candidate[:200] if character.isalnum()]
    changes = sum(one != other for one, other in pairwise(classes))
    return len(set(classes)) == 3 and changes > 0.42 * len(classes)


CHECKS: dict[str, Callable[[str], bool]] = {"card_number": _has_check_digit, "api_key": _looks_random}


def _find(text: str) -> Iterator[Place]:
    for kind in KINDS:
        yield from ((*span, kind) for span in _spans(kind, "patterns", text))
    for kind, check in CHECKS.items():
        for found in _patterns(f"maybe_{kind}").finditer(text):
            if check(found[0]):
                yield *found.span(), kind


def _find_more(text: str) -> Iterator[Place]:
    yield from _unless_harmless([(*span, kind) for kind in KINDS for span in _spans(kind, "more", text)], text)


def _once(find: Finder, text: str) -> list[Place]:
    """A long text comes again with each later turn of its conversation. Only its hash and the places are kept."""
    known = _found_in(hashlib.sha256(text.encode(errors="surrogatepass")).digest()) if len(text) > LONG_TEXT else {}
    places = known[find] if find in known else [*find(text)]
    if len(places) <= MOST_PLACES:
        known[find] = places
    return places


@lru_cache(MOST_TEXTS)
def _found_in(digest: bytes) -> dict[Finder, list[Place]]:
    return {}


def _find_answers(text: str, question: str) -> Iterator[Place]:
    if len(question) > 2 * QUESTION_ENDS:
        question = f"{question[:QUESTION_ENDS]}\n{question[-QUESTION_ENDS:]}"
    if not (question := re.sub(r"[*`]", "", plain(question)).strip()):
        return
    asked = [(*span, name) for name in ASKED_FOR for span in _spans(name, "asks", question)]
    if not asked:
        return
    names = {name for _start, _end, name in _outside(asked, _spans("question", "harmless", question))}
    indent = len(text) - len(text.lstrip())
    # Cut at a space, so that no secret is halved.
    reply = text[indent : indent + ANSWER_START] + re.split(r"\s", text[indent + ANSWER_START :][:200])[0]
    for name, kind in ASKED_FOR.items():
        if name in names:
            yield from ((indent + start, indent + end, kind) for start, end in _spans(name, "answers", reply.rstrip()))
