"""What an import leaves out, each part with its place in the file and the reason."""

from dataclasses import dataclass, field

from profiles.transfer.faults import BrokenFile

MOST_NAMED = 1000
MOST_FAULTS = 10_000
LONGEST_WORDS = 4000


@dataclass(frozen=True)
class Omission:
    reason: str
    place: str = ""
    words: str = ""
    """For the person's preview, and never for a report. They may hold a secret."""
    is_fault: bool = False
    """It could not be read. Otherwise it was read, and is no memory."""

    @classmethod
    def of(cls, fault: BrokenFile, words: str = "") -> "Omission":
        return cls(fault.cause, fault.place, words[:LONGEST_WORDS], is_fault=True)


@dataclass
class Omissions:
    """Gathered while a file is read."""

    named: list[Omission] = field(default_factory=list)
    """The first of them."""
    count: int = 0
    faults: int = 0
    first_fault: BrokenFile | None = None
    has_next_page: bool = False
    """The file says that it is only a part of a longer list."""

    def add(self, omission: Omission) -> None:
        self.count += 1
        if len(self.named) < MOST_NAMED:
            self.named.append(omission)
        if omission.is_fault:
            self.faults += 1
            self.first_fault = self.first_fault or BrokenFile(omission.reason, omission.place)
            if self.faults > MOST_FAULTS:  # then it is the file that is wrong, and there may be millions more
                raise self.first_fault

    def add_fault(self, fault: BrokenFile) -> None:
        self.add(Omission.of(fault))
