"""How common a keyword is in chat at large. `make heads` counts them in the corpus."""

from functools import cache

from profiles.language.heads import load

COMMON = 0.001
"""A word that this share of all sentences has says little by itself."""
RARE = 1e-4
"""The share of sentences that is taken to hold a word which was not counted."""


def share_of(keyword: str) -> float:
    return _shares().get(keyword, RARE)


@cache
def _shares() -> dict[str, float]:
    counted = load("words")
    return dict(zip(counted["words"].tolist(), counted["shares"].tolist(), strict=True))
