"""What a turn asks for, in key phrases, and what it says of the reply before it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from profiles.language.clauses import Clause, Passage, split
from profiles.language.patterns import patterns
from profiles.language.secrets import MARKER
from profiles.language.terms import CHINESE, chinese_words, keywords
from profiles.language.text import fold

MOST_CLAUSES = 6
LONGEST_PHRASE = 60
TOKEN = re.compile(rf"{CHINESE.pattern}|[^\W\u3400-\u9fff](?:[\w'+#.-](?<![\u3400-\u9fff]))*(?<![.-])|[^\w\s]")


@dataclass(frozen=True)
class Gist:
    request: str
    """The clauses that ask, as they were said."""
    asked: list[str]
    problem: list[str]


def gist_of(passage: Passage, remembered: Iterable[str], left_out: list[tuple[int, int]]) -> Gist | None:
    """None for small talk. It has no word of what was remembered, so deleting a memory leaves nothing here."""
    quotes, opening = list(remembered), passage.clauses[: MOST_CLAUSES * 4]
    prose = passage.prose[: opening[-1].end + 1] if opening else ""
    for start, end in left_out:
        prose = prose[:start] + "\n" * len(prose[start:end]) + prose[end:]
    clauses = [clause for clause in split(prose).clauses if clause.start >= passage.start and MARKER not in clause.text]
    requests = [clause for clause in clauses if clause.is_question or patterns("talk", "request").search(clause.folded)]
    problems = [clause for clause in clauses if patterns("talk", "problem").search(clause.folded)]
    if not (requests or problems):
        return None
    taken = frozenset().union(*map(keywords, quotes))
    return Gist(
        request=" ".join(clause.text for clause in requests[:MOST_CLAUSES]),
        asked=_phrases([clause for clause in requests if clause not in problems], taken),
        problem=_phrases(problems, taken),
    )


def points_back(text: str) -> bool:
    return bool(patterns("talk", "points_back").search(fold(text[:2000])))


def verdict_on_reply(text: str) -> bool | None:
    """True for praise, False for a complaint."""
    folded = fold(text[:300])
    if patterns("talk", "complaint").search(folded):
        return False
    return True if patterns("talk", "praise").search(folded) else None


def _phrases(clauses: list[Clause], taken: frozenset[str]) -> list[str]:
    """The runs of keywords."""
    found = []
    for clause in clauses[:MOST_CLAUSES]:
        text = clause.text[:300]
        marked = [(bool(keywords(text[start:end]) - taken), start, end) for start, end in _words(text)]
        runs = [list(run) for is_key, run in groupby(marked, itemgetter(0)) if is_key]
        found += [text[run[0][1] : run[-1][2]][:LONGEST_PHRASE] for run in runs]
    return list(dict.fromkeys(found))


def _words(text: str) -> Iterator[tuple[int, int]]:
    for token in TOKEN.finditer(text):
        start = token.start()
        for word in chinese_words(token[0]) if CHINESE.match(token[0]) else [token[0]]:
            yield start, (start := start + len(word))
