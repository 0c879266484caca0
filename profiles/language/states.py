"""States that an event ends in other words: "I quit my job" shares none with "I work at Brill"."""

from collections.abc import Iterator
from dataclasses import dataclass

from profiles.language.patterns import named_patterns, patterns
from profiles.language.terms import terms

HELD_BY = {"employed": "employer", "occupation": "job", "studying": "school", "car": "uses:car"}
"""States that a person is in if they have this attribute."""


@dataclass(frozen=True)
class State:
    name: str
    is_plain: bool
    """The statement says just this, so it leaves no doubt, and nothing else would be replaced with it."""
    which: frozenset[str] = frozenset()
    """The terms that pick one of its kind: the school in "I graduated from Leeds"."""


def states_in(folded: str, attribute: str | None) -> tuple[tuple[State, ...], tuple[State, ...]]:
    """Those that it holds and those that it ends. `attribute` is one that it gives the person today."""
    bare = " ".join(patterns("states", "lately").remove(folded).split())
    bare = patterns("states", "gap").remove(bare, leaving="")
    ended = () if patterns("states", "ends_nothing").search(folded) else tuple(_found("ends", bare))
    held = [State(name, is_plain=True) for name, holder in HELD_BY.items() if holder == attribute]
    over = {state.name for state in ended}  # "I'm a retired nurse"
    return tuple(state for state in (*held, *_found("holds", bare)) if state.name not in over), ended


def _found(part: str, bare: str) -> Iterator[State]:
    for name, frames in named_patterns("states", part):
        if found := frames.match(bare):
            groups = found.groupdict("")
            yield State(
                name=f"{name}:{groups['of']}" if "of" in groups else name,
                # A clause without a subject may have lost it to the one before: "my brother had a bad week, got fired".
                is_plain=found.end() == len(bare) and bool(patterns("states", "speaker").search(bare)),
                which=frozenset(terms(groups.get("which", ""))),
            )
