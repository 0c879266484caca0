"""Go through a file without changing anything: number its items, pick the chosen ones, and weigh them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.conf import tuning
from profiles.errors import Invalid
from profiles.index.cache import index_of
from profiles.index.opened import Sharing
from profiles.transfer.archives import Opener
from profiles.transfer.chats import require_learning
from profiles.transfer.faults import BrokenFile
from profiles.transfer.items import Chat, ForeignMemory, Item, Lineage, Remarks, Topics
from profiles.transfer.marks import digest_of, digests_of, is_known, mark_for
from profiles.transfer.omissions import Omissions
from profiles.transfer.reading import items_in

CHARACTERS_A_CLAUSE = 80
MOST_ITEMS = 500_000
"""Everyone's together. Each is remembered while the file is read, to notice a repetition."""


class UserIdNeeded(Invalid):
    def __init__(self, user_ids: list[str]) -> None:
        super().__init__("user_id", _("Choose one of the user ids in this file: whose memories are these?"))
        self.user_ids = user_ids


@dataclass(frozen=True)
class Choice:
    ticked: frozenset[int] | None = None
    """The numbers that the preview gave. None is all."""
    user_id: str | None = None
    sharing: Sharing = Sharing.HEARD
    """Who may see sensitive memories. Only the person chooses, and an export keeps what it says."""
    picks: dict[str, bool] = field(default_factory=dict)
    """By the name of a difference in the settings, whether to take the file's value."""


@dataclass
class Survey:
    omissions: Omissions
    format: str = ""
    total: int = 0
    clauses: int = 0
    new_memories: int = 0
    has_chats: bool = False
    user_ids: set[str] = field(default_factory=set)


def survey_of(access: Access, opener: Opener, choice: Choice) -> Survey:
    if choice.sharing != Sharing.HEARD:
        access.require_person()
    omissions, limit, known = Omissions(), tuning().most_memories, digests_of(access.profile)
    survey = Survey(omissions)
    for number, survey.format, item in numbered(access, opener, omissions):
        survey.user_ids.add(user_id_of(item))
        if _is_chosen(number, item, choice):
            survey.total += 1
            survey.clauses += _clauses(item)
            survey.has_chats |= isinstance(item, Chat)
            survey.new_memories += isinstance(item, ForeignMemory) and mark_for(access, item) not in known
            survey.new_memories += isinstance(item, Lineage) and not is_known(access, item)
        if survey.new_memories > limit and (choice.user_id or len(survey.user_ids) == 1):
            break  # the rest cannot change the answer, and may be millions
    user_ids = sorted(survey.user_ids - {""})
    if choice.user_id not in user_ids and (choice.user_id or len(user_ids) > 1):
        raise UserIdNeeded(user_ids)
    if index_of(access.profile).current_count + survey.new_memories > limit:
        raise BrokenFile(_("This would take the person past the limit of %(limit)d memories.") % {"limit": limit})
    if survey.has_chats:
        require_learning(access)
    return survey


def _clauses(item: Item) -> int:
    """Roughly how many texts it will have encoded."""
    if isinstance(item, Chat):
        return sum(1 + len(turn.text) // CHARACTERS_A_CLAUSE for turn in item.turns)
    if isinstance(item, Topics):
        return len(item.lines)
    if isinstance(item, Remarks):
        return len(item.notes)
    return 1 + len(item.earlier) if isinstance(item, Lineage) else 1


def numbered(access: Access, opener: Opener, omissions: Omissions | None = None) -> Iterator[tuple[int, str, Item]]:
    """What a file repeats counts once."""
    seen: set[tuple[str, str]] = set()
    for name, item in items_in(opener, omissions):
        if (identity := (user_id_of(item), digest_of(access.profile, item))) not in seen:
            seen.add(identity)
            if len(seen) > MOST_ITEMS:
                raise BrokenFile(_("The file holds more than the limit of %(limit)d items.") % {"limit": MOST_ITEMS})
            yield len(seen), name, item


def chosen(access: Access, opener: Opener, choice: Choice) -> Iterator[Item]:
    return (item for number, _name, item in numbered(access, opener) if _is_chosen(number, item, choice))


def _is_chosen(number: int, item: Item, choice: Choice) -> bool:
    is_theirs = not choice.user_id or user_id_of(item) in ("", choice.user_id)
    return is_theirs and (choice.ticked is None or number in choice.ticked)


def user_id_of(item: Item) -> str:
    return item.user_id if isinstance(item, ForeignMemory) else ""
