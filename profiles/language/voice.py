"""Which words of a message are the person's own, said in earnest."""

import re
from collections.abc import Iterable

from profiles.language.patterns import patterns

LONGEST_NAME = 60
"""A quotation no longer than this, with no "I" in it, is taken for a title or a nickname, and stays."""
RECALLED = re.compile(r"<user_preferences>.*?(?:</user_preferences>|\Z)", re.DOTALL | re.IGNORECASE)


def without_recalled_context(message: str) -> str:
    return RECALLED.sub("\n", message)


def own_words(folded: str) -> str:
    """The text with line breaks written over code, quotations, pasted text and role-play."""
    folded = _blank(folded, (found.span() for found in patterns("grammar", "not_their_words").finditer(folded)))
    # The marks around a whole message quote nobody.
    if patterns("grammar", "quotation").fullmatch(bare := folded.strip()):
        start = folded.index(bare)
        return _blank(folded, [(start, start + 1), (start + len(bare) - 1, start + len(bare))])
    quotations = patterns("grammar", "quotation").finditer(folded)
    return _blank(folded, (found.span() for found in quotations if _is_speech(found[0])))


def _is_speech(quotation: str) -> bool:
    return len(quotation) > LONGEST_NAME or bool(patterns("grammar", "first_person").search(quotation))


def _blank(text: str, spans: Iterable[tuple[int, int]]) -> str:
    pieces, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            start = max(start, done)
            pieces += [text[done:start], "\n" * (end - start)]
            done = end
    return "".join([*pieces, text[done:]])
