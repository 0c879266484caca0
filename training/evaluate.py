"""Score the reader on a split of the corpus: `python -m training.evaluate tune [-v]`."""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import mean

from profiles.language.clauses import split
from profiles.language.encoding.store import ModelStore
from profiles.language.reader import Heard, Models, Reader, Statement
from profiles.language.text import words
from profiles.language.windows import Earlier
from profiles.tuning import Tuning
from training import notation
from training.notation import POINTER, Example, Mark

LEAST_SHARE = 0.7
"""A statement is caught if one memory holds this share of its words, and of those of each thing that it leans on."""
MEASURES = ("caught", "junk", "attribute", "subject", "sensitive", "key")


def evaluate(reader: Reader, examples: Iterable[Example], *, verbose: bool = False) -> dict[str, dict[str, list[bool]]]:
    """By file and by measure. Junk is any memory from a turn with no statement. The labels are of those caught."""
    results: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for example in examples:
        heard = reader.hear(split(example.turns[-1]), [*map(Earlier, example.roles[:-1], example.turns[:-1])])
        outcomes = [*_outcomes(example, heard)]
        for measure, outcome in outcomes:
            results[example.file][measure].append(outcome)
        if verbose and (wrong := [measure for measure, outcome in outcomes if outcome == (measure == "junk")]):
            print(*wrong, repr(" >> ".join(example.turns)), "->", [each.text for each in heard.statements])
    return results


def _outcomes(example: Example, heard: Heard) -> Iterator[tuple[str, bool]]:
    if not example.statements:
        yield "junk", bool(heard.statements)
    for span in example.statements:
        needed = [span, *(example.anchors[int(each[1]) - 1] for each in filter(POINTER.fullmatch, span.labels))]
        found = next((each for each in heard.statements if all(_holds(each, example, mark) for mark in needed)), None)
        yield "caught", bool(found)
        if found:
            yield from _labels(span, found)


def _holds(statement: Statement, example: Example, mark: Mark) -> bool:
    wanted, held = words(example.words(mark)), set(words(statement.text))
    return sum(word in held for word in wanted) >= LEAST_SHARE * len(wanted)


def _labels(span: Mark, found: Statement) -> Iterator[tuple[str, bool]]:
    """Each where either side has one."""
    reading = found.reading

    def label(sign: str) -> str:
        return next((each[1:] for each in span.labels if each[0] == sign), "")

    keys = {each.partition("=")[0] for each in span.labels if "/" in each and "!=" not in each}
    pairs: dict[str, tuple[object, object]] = {
        "attribute": (label("="), reading.attribute),
        "subject": (label("@"), (reading.subject.role or "someone") if reading.subject else ""),
        "sensitive": (bool(label("!")), found.sensitive),
        "key": (keys, {setting.name for setting in reading.chooses}),
    }
    yield from ((measure, wanted == given) for measure, (wanted, given) in pairs.items() if wanted or given)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=["fit", "tune", "test"])
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="print the misses, which is not for the test split"
    )
    arguments = parser.parse_args()
    reader = Reader(Models(ModelStore.from_environment()), Tuning())
    scores = evaluate(reader, notation.examples(arguments.split), verbose=arguments.verbose)
    scores["all"] = {measure: [hit for each in scores.values() for hit in each[measure]] for measure in MEASURES}
    print("| file |", " | ".join(MEASURES), "|")
    for file, hits in scores.items():
        cells = (f"{mean(hits[each]):.1%} of {len(hits[each])}" if hits[each] else "" for each in MEASURES)
        print(f"| {file} |", " | ".join(cells), "|")
