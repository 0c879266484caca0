"""Read the ledger from a backup's mark on, and reduce it to each person's last word."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from prefsite.operating.archive import Manifest
from prefsite.operating.backups import MARK
from profiles.access.retractions import Retracted
from profiles.vault import ledger
from profiles.vault.ledger import Entry


@dataclass
class TakenBack:
    """By one person, since the backup or since their last erasure."""

    profile_id: str = ""
    was_erased: bool = False
    was_enrolled: bool = False
    was_cleared: bool = False
    clearings: int = 0
    revoked: list[str] | None = None
    choices: Entry | None = None
    deleted: set[str] = field(default_factory=set)
    tombstones: set[str] = field(default_factory=set)
    left: dict[str, str | bool] = field(default_factory=dict)
    """By a row's id: the keyed hash of what was left of it, or False."""
    restrictions: dict[str, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))
    words: dict[str, list[str]] = field(default_factory=dict)
    """By a restricted memory's id: the tombstones that would bar its words."""
    absorbed: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """By a memory's id: those that went into it and left no row."""
    guests: list["Guest"] = field(default_factory=list)
    """Those who were joined to them since."""

    def then(self, entry: Entry) -> "TakenBack":
        named = {each for memory in entry.get("memories", ()) for each in (memory, *self.absorbed.get(memory, ()))}
        match Retracted(entry["kind"]):
            case Retracted.ERASED:
                return TakenBack(was_erased=True, revoked=self.revoked)
            case Retracted.ENROLLED:
                self.was_enrolled = True
            case Retracted.CLEARED:
                self.was_cleared, self.clearings = True, entry.get("clearings", 0)
                self.tombstones.update(entry.get("tombstones", ()))
                self.guests.clear()
            case Retracted.CHOICES:
                self.revoked, self.choices = entry["revoked"], entry
            case Retracted.DELETED:
                self.deleted |= named
                self.tombstones.update(entry["tombstones"])
            case Retracted.TRACES:
                self.left |= entry["left"]
            case Retracted.ABSORBED:
                self.absorbed[entry["heir"]] |= named
            case Retracted.RESTRICTED:
                self.words |= entry.get("words", {})
                for memory in named:
                    self.restrictions[memory] |= entry["restrictions"]
        return self


@dataclass(frozen=True)
class Guest:
    """Someone whose rows moved to another profile after the backup, and were given new ids there."""

    profile_id: str
    taken: tuple[TakenBack, ...]
    """What was taken back of them on the way, under the ids that the backup has."""
    became: dict[str, list[str]]
    """The ids of the rows that each became."""

    def heeding(self, host: TakenBack) -> "Guest":
        """With what the profile that it moved to has taken back."""
        taken = TakenBack()
        for row, heirs in self.became.items():
            if host.deleted.intersection(heirs):
                taken.deleted.add(row)
            if host.left.keys() & heirs:  # its hash is under another key, so what was left of it cannot be told
                taken.left[row] = False
            for heir in host.restrictions.keys() & heirs:
                taken.restrictions[row] |= host.restrictions[heir]
        return replace(self, taken=(*self.taken, taken))

    def moved_on(self, became: dict[str, list[str]]) -> "Guest":
        """After the profile that it moved to was joined to a third."""
        further = {row: [each for heir in heirs for each in became.get(heir, ())] for row, heirs in self.became.items()}
        return replace(self, became={row: heirs for row, heirs in further.items() if heirs})


@dataclass
class Sequel:
    """All that was taken back after a backup."""

    is_marked: bool = False
    entries: int = 0
    unreadable: int = 0
    people: dict[tuple[str, str], TakenBack] = field(default_factory=lambda: defaultdict(TakenBack))
    """By the field that finds the profile, and its value."""
    agents: dict[str, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))
    accounts: dict[str, Entry] = field(default_factory=dict)

    def add(self, entry: Entry) -> None:
        if entry["kind"] == Retracted.AGENT:
            self.agents[entry["agent"]] |= entry["fields"]
        elif entry["kind"] == Retracted.ACCOUNT:
            self.accounts[entry["account"]] = entry
        else:
            whose = _whose(entry["lookup"], entry["profile"])
            self.people[whose] = self.people[whose].then(entry)
            self.people[whose].profile_id = entry["profile"]
            if entry["kind"] == Retracted.JOINED:
                self.people[whose].guests += self._guests_in(entry)
        self.entries += 1

    def _guests_in(self, join: Entry) -> list[Guest]:
        """The guest, after any who had been joined to it. It is left erased, even if a kill kept that unrecorded."""
        whose = _whose(join["guest_lookup"], join["guest"])
        own = self.people[whose]
        self.people[whose] = TakenBack(join["guest"], was_erased=True, revoked=own.revoked)
        earlier = [guest.heeding(own).moved_on(join["became"]) for guest in own.guests]
        return earlier if own.was_erased else [*earlier, Guest(join["guest"], (own,), join["became"])]


def _whose(lookup: str | None, profile_id: str) -> tuple[str, str]:
    return ("lookup", lookup) if lookup else ("id", profile_id)


def sequel_of(backup: Manifest) -> Sequel:
    """If the mark is not there, whatever part of the ledger is dated later."""
    sequel = Sequel()
    for entry in ledger.read():
        if entry and entry.get("id") == backup.id:
            sequel = Sequel(is_marked=True)
        elif not entry:
            sequel.unreadable += 1
        elif entry["kind"] != MARK and (sequel.is_marked or entry["at"] > backup.made_at):
            sequel.add(entry)
    return sequel
