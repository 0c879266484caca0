"""Show the person what a file holds, before any of it is kept."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Literal

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from profiles.access.grants import agents_of
from profiles.access.reach import Access
from profiles.conf import reader, tuning
from profiles.language.secrets import without_secrets
from profiles.memory.writing.admission import unwanted
from profiles.transfer.document import Settings
from profiles.transfer.faults import BrokenFile
from profiles.transfer.items import Chat, ForeignMemory, Item, Lineage, Records, Remarks, Topics
from profiles.transfer.marks import is_known
from profiles.transfer.omissions import Omission, Omissions
from profiles.transfer.reports import warnings_of
from profiles.transfer.settings import Difference, differences
from profiles.transfer.surveying import numbered, user_id_of
from profiles.transfer.uploads import content_of, discard, receive
from profiles.vault.uploads import SealedFile

LONGEST_TITLE = 200
LONGEST_OPENING = 120
SEARCHED_FOR_SECRETS = 4000
EntryKind = Literal["memory", "conversation", "topics", "notes", "records", "settings"]


@dataclass(frozen=True)
class Entry:
    number: int
    kind: EntryKind
    text: str
    at: datetime | None
    is_known: bool
    user_id: str
    opening: str
    """A conversation's first words."""


@dataclass(frozen=True)
class Preview:
    format: str
    entries: list[Entry]
    user_ids: list[str]
    """With more than one, the import needs `Choice.user_id`."""
    asks_sharing: bool
    """Whether the file holds, or may hold, sensitive memories that do not say who may see them."""
    differences: list[Difference]
    """Between the file's settings and the person's own, but for agents that they do not have here."""
    agent_names: dict[str, str]
    left_out: list[str]
    """What the person's present choices keep out."""
    omissions: list[Omission]
    """The first of the parts that cannot be imported, each with its first words."""
    unnamed_omissions: int
    warnings: list[str]

    @property
    def has_chats(self) -> bool:
        return any(entry.kind == "conversation" and not entry.is_known for entry in self.entries)


def receive_pasted(access: Access, text: str) -> SealedFile:
    """Sealed as an upload is. It is read first, so that a refusal comes while the text is still in its box."""
    content = [text.encode()]
    for _item in numbered(access, lambda: content):
        pass
    return receive(access, content)


def preview(access: Access, upload: SealedFile) -> Preview:
    """Changes nothing, except that a broken file is removed."""
    access.require_person()
    name, entries, notes, has_chats = "", [], [], False
    differing: list[Difference] = []
    left_out: list[str] = []
    omissions = Omissions()
    try:
        for number, name, item in numbered(access, content_of(upload), omissions):  # noqa: B007
            entries.append(_entry(access, number, item))
            notes += [entries[-1].text] if isinstance(item, ForeignMemory) else []
            left_out += [] if entries[-1].is_known else _left_out(access, item)
            has_chats |= isinstance(item, Chat)
            if isinstance(item, Settings) and not entries[-1].is_known:
                differing += differences(access, item)
    except BrokenFile:
        discard(upload)
        raise
    is_unread = has_chats or len(notes) > tuning().clauses_at_once
    asks_sharing = is_unread or any(reader().statement(text).sensitive for text in notes)
    agent_names = {str(agent.id): agent.name for agent in agents_of(access)}
    shown = [each for each in differing if not each.agent_id or each.agent_id in agent_names]
    return Preview(
        name,
        entries,
        user_ids=sorted({entry.user_id for entry in entries} - {""}),
        asks_sharing=asks_sharing,
        differences=shown,
        agent_names=agent_names,
        left_out=left_out,
        omissions=[replace(each, words=_first_words(each.words)) for each in omissions.named],
        unnamed_omissions=omissions.count - len(omissions.named),
        warnings=warnings_of(omissions),
    )


def _left_out(access: Access, item: Item) -> list[str]:
    privacy = access.profile.details.privacy
    if isinstance(item, Records) and item.transcripts and not privacy.transcript_days:
        return [_("Your transcripts, unless you choose to keep transcripts")]
    if isinstance(item, Remarks | Topics) and not privacy.keeps_lines:
        return [_described(item)[1]]
    if not isinstance(item, ForeignMemory | Lineage | Remarks):
        return []
    despite = () if isinstance(item, ForeignMemory) else item.held_despite
    subjects = [subject for phrase, subject in unwanted(access.profile).items() if phrase not in despite]
    texts = [note.text for note in item.notes] if isinstance(item, Remarks) else [_described(item)[1]]
    read = (reader().statement(without_secrets(text)) for text in texts if subjects)
    return [each.text for each in read if any(subject.covers(each) for subject in subjects)]


def _entry(access: Access, number: int, item: Item) -> Entry:
    kind, text, at = _described(item)
    opening = _first_words(_first_said(item)) if isinstance(item, Chat) else ""
    at = at and at.astimezone(UTC)
    return Entry(number, kind, without_secrets(text), at, is_known(access, item), user_id_of(item), opening)


def _first_said(chat: Chat) -> str:
    return next((turn.text for turn in chat.turns if turn.text.strip()), "")


def _first_words(text: str, longest: int = LONGEST_OPENING) -> str:
    """Filtered before they are cut, since half of a secret is not recognised."""
    return Truncator(" ".join(without_secrets(text[:SEARCHED_FOR_SECRETS]).split())).chars(longest)


def _described(item: Item) -> tuple[EntryKind, str, datetime | None]:
    match item:
        case ForeignMemory():
            return "memory", item.text, item.said_at
        case Lineage():
            return "memory", item.latest.text, item.latest.said_at
        case Chat():
            return "conversation", _first_words(item.title or _first_said(item), LONGEST_TITLE), item.turns[0].at
        case Topics():
            return "topics", _("The topics of your conversations"), None
        case Remarks():
            days = {"first": min(note.said_on for note in item.notes), "last": max(note.said_on for note in item.notes)}
            return "notes", _("Notes of your conversations, from %(first)s to %(last)s") % days, None
        case Records():
            return "records", _("Your transcripts, corrections, habits, votes and questions"), None
        case Settings():
            return "settings", _("Your privacy settings, and what each agent may do"), None
