"""Score the reader on the held-out messages: `python -m training.measure [-v]`."""

import sys
from collections import defaultdict
from statistics import mean

from profiles.language.clauses import split
from profiles.language.encoding.pair import Encoders
from profiles.language.encoding.store import ModelStore
from profiles.language.reader import Reader
from profiles.tuning import Tuning
from training import corpus


def measure(reader: Reader, *, verbose: bool = False) -> dict[tuple[str, str], list[bool]]:
    """By kind of message: whether each statement was caught, and whether each message without one left junk."""
    results: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for message in corpus.messages(corpus.FOLDER / "heldout"):
        quotes = [statement.quote for statement in reader.statements(split(message.text))]
        places = [(start := message.text.index(quote), start + len(quote)) for quote in quotes]
        caught = [any(start < span.end and span.start < end for start, end in places) for span in message.spans]
        results[message.kind, "caught" if message.spans else "junk"] += caught or [bool(quotes)]
        if verbose and not (all(caught) if caught else not quotes):
            print(f"{message.text!r} -> {quotes}")
    return results


if __name__ == "__main__":
    scores = measure(Reader(Encoders(ModelStore.from_environment()), Tuning()), verbose="-v" in sys.argv)
    for (kind, outcome), hits in sorted(scores.items()):
        print(f"{kind}: {outcome} {mean(hits):.1%} of {len(hits)}")
