"""Read the judge's corpus, which corpus/changes/README.md explains. `python -m training.changes FILE…` checks it."""

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

CORPUS = Path(__file__).parent / "corpus" / "changes"
MESSAGE = re.compile(r"(?:([EKSD])|(P) «([^»]+)») (.+)")


@dataclass(frozen=True)
class Message:
    label: str
    text: str
    cut: str = ""
    """With the label P: the words of the fact that end."""


@dataclass
class Group:
    file: str
    wordings: list[str]
    bystanders: list[str] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)


def groups(split: str) -> list[Group]:
    return [group for path in sorted((CORPUS / split).glob("*.txt")) for group in read(path)]


def read(path: Path) -> list[Group]:
    """Raises ValueError with the line that is wrong."""
    found: list[Group] = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        line = line.strip().replace("\\n", "\n")
        if line.startswith("= "):
            found.append(Group(path.stem, line[2:].split(" | ")))
        elif found and line.startswith("~ "):
            found[-1].bystanders += line[2:].split(" | ")
        elif found and (parts := MESSAGE.fullmatch(line.replace("\n", "¶"))):
            message = Message(parts[1] or parts[2], parts[4].replace("¶", "\n"), parts[3] or "")
            if not all(message.cut in wording for wording in found[-1].wordings):
                raise ValueError(f"{path}:{number}: the words that end are not in every wording")
            found[-1].messages.append(message)
        elif line:
            raise ValueError(f"{path}:{number}: a line starts with =, ~, E, K, S, D or P «…», and a group with =")
    return found


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        print(f"{path}: {len(found := read(path))} groups, {sum(len(each.messages) for each in found)} messages")
