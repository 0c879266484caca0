"""What became of a file: the counts, and each part that was dropped."""

import json
from base64 import b64decode, b64encode
from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from profiles.models import Job
from profiles.transfer.omissions import MOST_NAMED, Omissions

COUNTS = ("imported", "conversations", "notes", "known", "refused", "skipped")
LABEL = "import report"


@dataclass(frozen=True)
class Dropped:
    """It has none of the item's words, which may be the very ones that the person deleted."""

    place: str
    reason: str


@dataclass
class Tally:
    """A report while it grows."""

    counts: Counter[str] = field(default_factory=Counter)
    dropped: list[Dropped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, omissions: Omissions) -> "Tally":
        dropped = [Dropped(each.place, each.reason) for each in omissions.named]
        return cls(Counter(skipped=omissions.count), dropped, warnings_of(omissions))

    def add(self, other: "Tally") -> None:
        self.counts += other.counts
        self.dropped += other.dropped[: MOST_NAMED - len(self.dropped)]
        self.warnings += other.warnings

    def report(self, format: str = "", job: Job | None = None) -> "Report":
        counts = {name: self.counts[name] for name in COUNTS}
        return Report(format, dropped=self.dropped, warnings=self.warnings, job=job, **counts)


@dataclass(frozen=True)
class Report:
    format: str
    imported: int
    conversations: int
    notes: int
    known: int
    refused: int
    skipped: int
    dropped: list[Dropped]
    """The first of those that were refused or skipped."""
    warnings: list[str]
    job: Job | None
    """For a large file. The report then grows there, and `tally_of` reads it."""


def warnings_of(omissions: Omissions) -> list[str]:
    one_page = _("This is only one page of mem0's list: it links to a next page. Fetch and import the others too.")
    return [one_page] if omissions.has_next_page else []


def stored(job: Job, tally: Tally) -> dict[str, Any]:
    """For `job.report`. Only the counts are in the clear, since a place may hold the name of a person's file."""
    report: dict[str, Any] = dict(+tally.counts)
    if tally.dropped or tally.warnings:
        text = json.dumps({"dropped": [asdict(each) for each in tally.dropped], "warnings": tally.warnings})
        sealed = job.profile.key.seal(text.encode(), owner=job.profile.id, label=LABEL, row=job.id)
        report["sealed"] = b64encode(sealed).decode()
    return report


def tally_of(job: Job) -> Tally:
    counts = Counter({name: count for name, count in job.report.items() if name in COUNTS})
    if "sealed" not in job.report:
        return Tally(counts)
    sealed = b64decode(job.report["sealed"])
    opened = json.loads(job.profile.key.open(sealed, owner=job.profile.id, label=LABEL, row=job.id))
    return Tally(counts, [Dropped(**each) for each in opened["dropped"]], opened["warnings"])
