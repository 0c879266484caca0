"""What a turn asks for, and what it says of the reply before it."""

from profiles.language.clauses import Clause, Passage, split
from profiles.language.patterns import patterns
from profiles.language.secrets import MARKER
from profiles.language.spans import Place, covered
from profiles.language.text import fold

MOST_CLAUSES = 6


def request_in(passage: Passage, left_out: list[Place]) -> str:
    """The clauses near its start that ask for something, as they were said. Empty for small talk."""
    opening = passage.clauses[: MOST_CLAUSES * 4]
    prose = covered(passage.prose, left_out, "\n")[: opening[-1].end + 1] if opening else ""
    asking = [each for each in split(prose).clauses if each.start >= passage.start and asks(each)]
    return " ".join(clause.text for clause in asking[:MOST_CLAUSES])


def asks(clause: Clause) -> bool:
    return MARKER not in clause.text and bool(clause.is_question or patterns("talk", "request").search(clause.folded))


def verdict_on_reply(text: str) -> bool | None:
    """True for praise, False for a complaint."""
    folded = fold(text[:300])
    if patterns("talk", "complaint").search(folded):
        return False
    return True if patterns("talk", "praise").search(folded) else None
