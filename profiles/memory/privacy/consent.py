"""What an agent may see of a memory, and who may change it. No other module decides either."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.errors import Forbidden
from profiles.index.cache import NAMED, Index
from profiles.index.notes import OpenNote
from profiles.index.opened import CURRENT, OpenMemory, Sharing
from profiles.language.labels import Section
from profiles.language.reading import Subject
from profiles.language.terms import keywords
from profiles.models import Change, Profile, Question, Rank, Scope, Source, Status

HIDDEN = (Status.PAUSED, Status.OBSERVED)


def shown(access: Access, index: Index, memories: Iterable[OpenMemory]) -> list[OpenMemory]:
    """Those that the caller may see, as the caller may see them."""
    seen = [_view(access, _with_end(index, memory)) for memory in memories if may_see(access, index, memory)]
    if not any(map(_subject_of, seen)):
        return seen
    named = [each for each in index.group(NAMED) if each.is_current and may_see(access, index, each)]
    known = {*filter(None, map(_subject_of, named))}
    renamed = {
        read: each.content.chosen_subject
        for each in named
        if each.content.chosen_subject and (read := each.content.reading.subject)
    }

    own = (each for each in index.group("name") if each.claim.holds_of_self and may_see(access, index, each))
    own_names = [keywords(each.content.reading.value) for each in own]

    def resolved(memory: OpenMemory, subject: Subject) -> Subject | None:
        # An agent's note may call the person by their name.
        is_nobody_else = subject.role in ("", "someone") and not memory.content.chosen_subject
        if is_nobody_else and any(frozenset() < keywords(subject.name) <= name for name in own_names):
            return None
        # "I have a second cat" brings a new one.
        if memory.content.chosen_subject or memory.content.attribute == "has":
            return subject
        aliases = (read for read in renamed if read == subject or (read.name and subject.name and read.may_be(subject)))
        return renamed[alias] if (alias := next(aliases, None)) else subject.among(known)

    return [
        replace(memory, subject=resolved(memory, subject)) if (subject := _subject_of(memory)) else memory
        for memory in seen
    ]


def may_see(access: Access, index: Index, memory: OpenMemory) -> bool:
    """History is no more visible than what it became."""
    if access.agent is None:
        return True
    if not access.may(Scope.READ):
        return False
    version: OpenMemory | None = memory
    while version and not _is_hidden(version) and _is_shared(access, version):
        if not version.successor_id:
            return True
        version = index.get(version.successor_id)
    return False


def may_see_note(access: Access, note: OpenNote) -> bool:
    """Nobody has reviewed a note, so it goes only to the agent that heard it, unless the person allows more."""
    if access.agent is None:
        return True
    grant = access.grant
    is_shared = note.is_shared or note.agent_id == access.agent.id
    is_shared |= grant.notes == "all" and (grant.reach(note.kinds) == "all" or not note.sensitive)
    is_wanted = not note.forget_at and is_talk_within_grant(
        access, note.scene, sensitive=note.sensitive, kinds=note.kinds
    )
    return access.may(Scope.READ) and is_shared and is_wanted


def may_see_line(access: Access, heard_by: UUID | None, scene: str | None, *, sensitive: bool) -> bool:
    """It goes only where a sensitive memory would."""
    if access.agent is None:
        return True
    is_shared = access.grant.reach() == "all" or heard_by == access.agent.id
    return access.may(Scope.READ) and is_shared and is_talk_within_grant(access, scene, sensitive=sensitive)


def is_talk_within_grant(access: Access, scene: str | None, *, sensitive: bool, kinds: Collection[str] = ()) -> bool:
    """For a conversation's line and notes, which belong to the section on history."""
    grant = access.grant
    is_barred = grant.notes == "none" or Section.PROJECT in grant.barred_sections or grant.bars(scene)
    return not (is_barred or (sensitive and grant.reach(kinds) == "none"))


def notes_kept_since(profile: Profile) -> datetime:
    return timezone.now() - timedelta(days=profile.details.privacy.note_days)


def may_be_asked(access: Access, kind: str, memories: list[OpenMemory]) -> bool:
    """An agent gets no question about consent, and none whose answer would change what the person set."""
    if access.agent is None:
        return True
    changes_theirs = kind != Question.Kind.GAP and any(map(_is_theirs, memories))
    return kind not in (Question.Kind.CONSENT, Question.Kind.FORGET) and not changes_theirs


def as_written(access: Access, index: Index, stored: OpenMemory, written: OpenMemory) -> OpenMemory:
    """The answer to a write. If the writer may not see the memory that it became, they get only their own words."""
    return next(iter(shown(access, index, [stored])), replace(written, id=stored.id, status=stored.status))


def may_change(access: Access, memory: OpenMemory) -> bool:
    return access.by_person or not _is_theirs(memory)


def require_may_change(access: Access, memory: OpenMemory) -> None:
    if not may_change(access, memory):
        raise Forbidden(_("The person set this themselves, so only they can change it."))


def outranks(new: OpenMemory, old: OpenMemory) -> bool:
    """Whether the newer of two memories that disagree may take the other's place."""
    if new.status == Status.OBSERVED:
        return old.status == Status.OBSERVED
    return new.rank >= (Rank.SET if _is_theirs(old) else old.rank) or new.is_their_word or old.status == Status.OBSERVED


def is_closed_to_note(access: Access, old: OpenMemory, note: OpenMemory) -> bool:
    """An agent's own note can neither unlock nor overturn a memory that is withheld from that agent."""
    is_note = note.source in (Source.AGENT, Source.TOOL) and access.agent is not None
    return (
        is_note
        and (old.content.sensitive or old.content.sharing == Sharing.NONE)
        and not _is_shared(access, old)
        and old.source not in (Source.AGENT, Source.TOOL)
    )


def is_own_step(access: Access, memory: OpenMemory, change: Change) -> bool:
    """Who else heard something sensitive, and when, is not for an agent to know."""
    return access.agent is None or _is_open(access, memory) or change.agent_id in (None, access.agent.id)


def with_restrictions_of(old: OpenMemory, new: OpenMemory) -> OpenMemory:
    """Saying a thing again, or its opposite, must not get round a pause or a restriction."""
    if old.status == Status.PAUSED and new.rank != Rank.SET:
        new = replace(new, status=Status.PAUSED)
    if old.content.sensitive and not (new.rank == Rank.SET and new.content.sensitive):
        new = new.saying(sensitive=True, sharing=old.content.sharing)
    if old.content.sharing == Sharing.NONE and new.rank != Rank.SET:
        new = new.saying(sharing=Sharing.NONE)
    return new


def as_hidden_as(before: OpenMemory, memory: OpenMemory) -> OpenMemory:
    """Agents may list history and what has faded, so becoming either must not bring a hidden memory to light."""
    was_hidden = memory.status not in CURRENT and (_is_hidden(before) or memory.content.was_hidden)
    return memory if was_hidden == memory.content.was_hidden else memory.saying(was_hidden=was_hidden)


def is_within_grant(access: Access, memory: OpenMemory) -> bool:
    grant, content = access.grant, memory.content
    in_scenes = not content.scenes or not all(map(grant.bars, content.scenes))
    is_too_sensitive = content.sensitive and grant.reach(content.kinds) == "none"
    return content.section not in grant.barred_sections and in_scenes and not is_too_sensitive


def _is_hidden(memory: OpenMemory) -> bool:
    return memory.status in HIDDEN or memory.content.awaits_answer or memory.content.was_hidden


def _is_theirs(memory: OpenMemory) -> bool:
    return memory.rank == Rank.SET or memory.content.pinned


def _is_shared(access: Access, memory: OpenMemory) -> bool:
    content = memory.content
    if content.sharing == Sharing.NONE or not is_within_grant(access, memory):
        return False
    return _is_open(access, memory) or str(access.agent and access.agent.id) in content.heard_by


def _is_open(access: Access, memory: OpenMemory) -> bool:
    content = memory.content
    return not content.sensitive or Sharing.ALL in (content.sharing, access.grant.reach(content.kinds))


def _subject_of(memory: OpenMemory) -> Subject | None:
    content = memory.content
    return content.chosen_subject or (content.sealed_reading.subject if content.sealed_reading else None)


def _with_end(index: Index, memory: OpenMemory) -> OpenMemory:
    """One that gave way to an older memory was never believed."""
    if not (successor := memory.successor_id and index.get(memory.successor_id)):
        return memory
    since = (quote.said_at for quote in successor.evidence if quote.said_at >= memory.said_at)
    return replace(memory, ended_at=min(since, default=memory.valid_from))


def _view(access: Access, memory: OpenMemory) -> OpenMemory:
    if access.agent is None or _is_open(access, memory):
        return memory
    return replace(memory, evidence=tuple(quote for quote in memory.evidence if quote.agent_id == access.agent.id))
