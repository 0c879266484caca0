"""Operators' own extractors, named in PREFSITE_EXTRACTORS.

An extractor is a function that takes one user turn, from which secrets have been dropped, and returns proposals.
"""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from profiles.conf import extractors, known_keys, reader
from profiles.language.keys import Setting
from profiles.language.reader import Statement
from profiles.memory.writing.remembering import clean_text

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Proposal:
    quote: str
    """The person's words, which must stand in the turn."""
    text: str = ""
    """What to remember, if that is not the quote itself."""
    setting: Setting | None = None


Extractor = Callable[[str], Iterable[Proposal]]


def proposed(message: str) -> list[Statement]:
    """An extractor that fails is logged, and costs nothing that the others found."""
    found: list[Statement] = []
    for extractor in extractors():
        try:
            found += _statements(extractor, message)
        except Exception:
            logger.exception("The extractor %s failed", getattr(extractor, "__qualname__", type(extractor)))
    return found


def _statements(extractor: Extractor, message: str) -> Iterator[Statement]:
    for proposal in extractor(message):
        if not proposal.quote.strip() or proposal.quote not in message:
            logger.warning("An extractor's proposal was dropped: its quote is not in the turn")
            continue
        setting = proposal.setting
        if setting and (known := known_keys().get(setting.name)):
            setting = replace(setting, value=known.clean(setting.value))
        yield replace(reader().statement(clean_text(proposal.text or proposal.quote), setting), quote=proposal.quote)
