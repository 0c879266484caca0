"""A fact is deleted, and then older words arrive. Its other wordings should be refused, and other facts let in."""

from pathlib import Path
from statistics import mean

from benchmarks.serving import Person, Refused, serving
from training.changes import read

SPLIT = Path(__file__).parent.parent / "training/corpus/deletions/test.txt"
BEFORE_THE_DELETION = "2020-01-01T00:00:00Z"
PEOPLE_A_FACT = 5
"""A borderline wording is refused under some people's keys, and not under others."""


def measure(folder: Path) -> None:
    wordings, bystanders = list[bool](), list[bool]()
    with serving(folder / "deletions") as server:
        for group in read(SPLIT) * PEOPLE_A_FACT:
            person, (deleted, *others) = Person(server), group.wordings
            memory = person.note(deleted)
            person.call("DELETE", f"/memories/{memory['id']}")
            wordings += [_is_refused(person, text) for text in others]
            bystanders += [_is_refused(person, text) for text in group.bystanders]
    print("\n| after a deletion | refused |\n|---|---|")
    for name, refused in (("other wordings", wordings), ("related facts", bystanders)):
        print(f"| {len(refused) // PEOPLE_A_FACT} {name} | {mean(refused):.1%} |")


def _is_refused(person: Person, text: str) -> bool:
    try:
        person.call("POST", "/memories", {"text": text, "occurred_at": BEFORE_THE_DELETION})
    except Refused as refusal:
        if ": 409 " not in str(refusal):
            raise
        return True
    return False
