"""Bring back what an export holds besides its memories and settings, each with its own date. All is safe to repeat."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import cache, partial
from itertools import groupby
from uuid import UUID, uuid4

from django.utils import timezone

from profiles.access.reach import Access, as_hearer
from profiles.behaviour import habits
from profiles.behaviour.corrections import corrections_of
from profiles.conf import reader
from profiles.language.secrets import SecretFilter, without_secrets
from profiles.memory.privacy.forget_requests import heed_waiting_requests
from profiles.memory.privacy.tombstones import cleared_among
from profiles.memory.privacy.transcripts import keep_turn, transcripts_of
from profiles.memory.reading.conversations import lines_of
from profiles.memory.writing.admission import is_unwanted
from profiles.memory.writing.lines import Ask, Line, Talk, line_for, save_line
from profiles.memory.writing.notes import Circumstances, draft_note, keep_notes
from profiles.memory.writing.writer import Writer, writing
from profiles.models import Agent, Event, Question, Vote
from profiles.transfer.chats import require_learning
from profiles.transfer.document import Remark
from profiles.transfer.items import Records, Remarks, Topics
from profiles.transfer.marks import mark, never_imported
from profiles.transfer.restoring import agent_named, id_here

AgentNamed = Callable[[str | None], Agent | None]


def restore_topics(access: Access, topics: Topics) -> None:
    titles = [reader().statement(without_secrets(line.text)) for line in topics.lines]
    with writing(access) as writer:
        mark(writer.profile, topics)
        if not writer.profile.details.privacy.keeps_lines:
            return
        held = {(line.at, line.text) for line in lines_of(writer.access)}
        for line, title in zip(topics.lines, titles, strict=True):
            lookup, agent = line.conversation or uuid4().hex, agent_named(writer, line.agent)
            if not ((line.at, title.text) in held or line_for(writer.profile, lookup) or is_unwanted(writer, title)):
                talk = Talk(scene=_clean(line.scene), sensitive=line.sensitive, wording=title.text)
                save_line(writer.profile, Line(talk, min(line.at, timezone.now()), lookup, agent.id if agent else None))


def restore_notes(access: Access, remarks: Remarks) -> Counter[str]:
    """Those that an agent brings are as if it had heard them."""
    if not access.by_person:
        require_learning(access)
    now = timezone.now()
    statements = [reader().statement(without_secrets(saved.text)) for saved in remarks.notes]
    with writing(access) as writer:
        notes, agent = [], cache(partial(agent_named, writer))
        barred = _barred(writer, remarks)
        for saved, statement in zip(remarks.notes, statements, strict=True):
            if saved in barred:
                continue
            said_at, name = min(saved.said_at, now), without_secrets(saved.conversation_id)
            said = Circumstances(saved.conversation, name, _clean(saved.scene), said_at, saved.said_on)
            hearer = as_hearer(access, agent(saved.agent)) if access.by_person else access
            note = draft_note(hearer, statement, said, is_assistants=saved.speaker == "assistant")
            beside = (_here(writer, each, remarks.revisions) for each in saved.beside)
            note = replace(
                note, sensitive=note.sensitive or saved.sensitive, beside=tuple(each.hex for each in beside if each)
            )
            as_it_was = replace(
                note, kept_at=min(saved.kept_at, now), forget_at=saved.forget_at, is_shared=saved.is_shared
            )
            notes += [as_it_was] if access.by_person else [] if saved.forget_at else [note]
        kept = keep_notes(writer, notes, despite=remarks.held_despite if access.by_person else None)
        heed_waiting_requests(writer)
        if not barred:  # a later import may be allowed them
            mark(writer.profile, remarks)
    return Counter(notes=len(kept), refused=len(remarks.notes) - len(kept))


def _barred(writer: Writer, remarks: Remarks) -> list[Remark]:
    """Those that the person has cleared, and those from a turn whose memory was refused or unticked."""
    cleared = cleared_among(writer.access, [saved.text for saved in remarks.notes])
    absent = {each for each in never_imported(writer.access, remarks.revisions) if not _here(writer, each, {})}
    return [saved for saved in remarks.notes if saved.text in cleared or absent.intersection(saved.beside)]


def restore_records(access: Access, records: Records) -> Counter[str]:
    with writing(access) as writer:
        agent, privacy = cache(partial(agent_named, writer)), writer.profile.details.privacy
        if privacy.keeps_lines:
            _restore_requests(writer, records, agent)
        _restore_transcripts(writer, records, agent)
        _restore_behaviour(writer, records, agent)
        for saved in records.questions:
            ids = {name: _here(writer, getattr(saved, name), records.revisions) for name in ("memory_id", "rival_id")}
            if all(here or not getattr(saved, name) for name, here in ids.items()):
                # Restoring a memory may have asked its question anew.
                same = Question.objects.filter(profile=writer.profile, kind=saved.kind, **ids)
                if not same.filter(answered_at__isnull=False).exists():
                    same.delete()
                    Question.objects.create(profile=writer.profile, **saved.model_dump() | ids)
        mark(writer.profile, records)
    return Counter(refused=0 if privacy.transcript_days else len(records.transcripts))


def _restore_requests(writer: Writer, records: Records, agent: AgentNamed) -> None:
    for lookup, grouped in groupby(records.requests, key=lambda request: request.conversation):
        requests = list(grouped)
        last, heard_by = requests[-1], agent(requests[-1].agent)
        talk = Talk(scene=_clean(last.scene), sensitive=last.sensitive)
        line = line_for(writer.profile, lookup) or Line(
            talk, min(last.at, timezone.now()), lookup, heard_by.id if heard_by else None
        )
        asks = [
            Ask(
                each.turn,
                each.at.isoformat(),
                **SecretFilter().data(each.model_dump(include={"intent", "topic", "quote"})),
            )
            for each in requests
        ]
        if not line.talk.asks:
            save_line(writer.profile, replace(line, talk=replace(line.talk, asks=asks, turns=last.turn)))


def _restore_transcripts(writer: Writer, records: Records, agent: AgentNamed) -> None:
    held = {(turn.said_at, turn.text) for turn in transcripts_of(writer.access)}
    for turn in records.transcripts:
        if (turn.said_at, text := without_secrets(turn.text)) not in held:
            keep_turn(
                as_hearer(writer.access, agent(turn.agent)),
                text,
                conversation=turn.conversation or uuid4().hex,
                scene=_clean(turn.scene),
                said_at=turn.said_at,
                utc_offset=turn.utc_offset,
                kept_at=turn.kept_at and min(turn.kept_at, timezone.now()),
            )


def _restore_behaviour(writer: Writer, records: Records, agent: AgentNamed) -> None:
    profile, secrets = writer.profile, SecretFilter()
    held = {(row.occurred_at, repr(payload["data"])) for row, payload in corrections_of(writer.access)}
    for event in records.events:
        payload = secrets.data(event.model_dump(mode="json", include={"data", "scene", "category", "replacements"}))
        if (event.occurred_at, repr(payload["data"])) not in held:
            row = Event(profile=profile, type=event.type, agent=agent(event.agent), occurred_at=event.occurred_at)
            row.seal(payload)
            row.save(force_insert=True)
    for habit in records.habits:
        is_clean = without_secrets(words := f"{habit.scene} {[*map(asdict, habit.signs.values())]}") == words
        if is_clean and not habits.habit_for(profile, habit.sign, habit.scene).ballots:
            memory_id = next((each for each in records.revisions if str(each) == habit.memory), None)
            here = _here(writer, memory_id, records.revisions)
            # One whose memory is gone was deleted by the person, and stays so.
            habits.keep(profile, replace(habit, memory=str(here or uuid4()) if habit.memory else ""))
    for vote in records.votes:
        lookup = profile.key.digest("vote", feature := without_secrets(vote.feature))
        if (here := _here(writer, vote.memory, records.revisions)) and not Vote.objects.filter(lookup=lookup).exists():
            cast = Vote(profile=profile, lookup=lookup)
            cast.seal({"feature": feature, "liked": vote.liked, "memory": str(here)})
            cast.save(force_insert=True)


def _here(writer: Writer, saved_id: UUID | None, revisions: dict[UUID, int]) -> UUID | None:
    """The id that a memory of the export has in this profile, if it has come in or never left."""
    ids = (saved_id, id_here(writer.profile.id, saved_id, revisions.get(saved_id, 1))) if saved_id else ()
    return next(filter(writer.get, ids), None)


def _clean(scene: str | None) -> str | None:
    return scene and without_secrets(scene)
