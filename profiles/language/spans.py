"""From a chance for each token to whole stretches of words."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np

from profiles.language.outputs import Tag
from profiles.language.windows import Token

SWITCH_COST = 1.0
"""Of going into or out of a statement, in nats. It keeps one doubtful token from cutting a statement in two."""
OUTSIDE_WEIGHT = 0.6
"""A doubtful token goes inside: half a statement can say the opposite of the whole."""
LETTERS = re.compile(r"[A-Za-z0-9\u00c0-\u052f]{2}|[A-Za-z]['’][a-z]")
EDGE_MARKS = " \t\r\n.,;:!?。，；：！？、…~—–-*"
PAIRS = {'"': '"', "“": "”", "(": ")", "（": "）", "「": "」"}

Place = tuple[int, int]
"""Where some words start and end in their text."""


def statements_in(tags: np.ndarray, least_chance: float) -> list[range]:
    """Those whose tokens have that chance, on average, of being in a statement."""
    inside = tags[:, Tag.OPENS] + tags[:, Tag.CONTINUES]
    return [span for span in _likeliest_cut(tags, inside) if inside[span.start : span.stop].mean() >= least_chance]


def _likeliest_cut(tags: np.ndarray, inside: np.ndarray) -> Iterator[range]:
    """Into statements and the rest, by Viterbi's algorithm."""
    outside = np.log((1 - inside).clip(1e-6) * OUTSIDE_WEIGHT).tolist()
    opens, goes_on, either = (np.log(each + 1e-6).tolist() for each in (*tags.T[Tag.OPENS : Tag.OTHER], inside))
    best_out, best_in, steps = 0.0, -np.inf, []
    for place in range(len(tags)):
        cost = SWITCH_COST if place else 0
        to_out = max((best_out, False), (best_in - SWITCH_COST / 2, True))
        to_in = max(
            (best_out + (opens[place] + either[place]) / 2 - cost / 2, False, True),
            (best_in + opens[place], True, True),
            (best_in + goes_on[place], True, False),
        )
        steps.append((to_out[1], *to_in[1:]))
        best_out, best_in = to_out[0] + outside[place], to_in[0]
    found, is_in, end = [], best_in > best_out, len(tags)
    for place in reversed(range(len(tags))):
        out_from_in, in_from_in, does_open = steps[place]
        if is_in and does_open:
            found.append(range(place, end))
        if does_open or not is_in:
            end = place
        is_in = in_from_in if is_in else out_from_in
    return reversed(found)


def runs(marked: np.ndarray) -> Iterator[range]:
    for is_marked, group in groupby(range(len(marked)), key=marked.__getitem__):
        if is_marked:
            places = list(group)
            yield range(places[0], places[-1] + 1)


def likeliest_run(chances: np.ndarray, tokens: list[Token]) -> range:
    """The stretch of one turn in which the most is over half of the highest chance."""
    gains = (chances - chances.max() / 2).tolist()
    best, total, start = (-np.inf, 0, 0), 0.0, 0
    for place, gain in enumerate(gains):
        if total <= 0 or tokens[place].turn != tokens[start].turn:
            total, start = 0, place
        total += gain
        best = max(best, (total, start, place + 1))
    return range(*best[1:])


def covered(text: str, places: Iterable[Place], cover: str) -> str:
    """The same length, with this character over each place."""
    for start, end in places:
        text = text[:start] + cover * len(text[start:end]) + text[end:]
    return text


def whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """Widened to the ends of its words, and without the punctuation around it."""
    while start and (LETTERS.match(text, start - 1) or LETTERS.fullmatch(text, max(start - 2, 0), start + 1)):
        start -= 1
    while end and (LETTERS.match(text, end - 1) or LETTERS.fullmatch(text, max(end - 2, 0), end + 1)):
        end += 1
    words = text[start:end]
    start += len(words) - len(words.lstrip(EDGE_MARKS))
    has_sign = re.search(r"\b[ABO]{1,2}-\W*$", words)  # a blood type, or a grade
    end = max(start, end - len(words) + len(words.rstrip(EDGE_MARKS)) + bool(has_sign))
    return _balanced(text, start, end)


def _balanced(text: str, start: int, end: int) -> tuple[int, int]:
    for opener, closer in PAIRS.items():
        words = text[start:end]
        if words.count(opener) % 2 if opener == closer else words.count(opener) != words.count(closer):
            if text.startswith(closer, end):
                end += 1
            elif words.startswith(opener):
                start += 1
            elif words.endswith(closer):
                end -= 1
    return start, end
