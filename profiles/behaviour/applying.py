"""Keep a pattern's memory in step with it: made when it is due, and withdrawn when it no longer is."""

from collections.abc import Iterable
from dataclasses import replace

from profiles.access.reach import Access
from profiles.behaviour.habits import Habit, drop, habit_for, keep
from profiles.conf import known_keys, reader, tuning
from profiles.index.opened import Kind, OpenMemory
from profiles.language.keys import Setting
from profiles.language.labels import Section
from profiles.language.reader import Statement
from profiles.memory.privacy.consent import with_restrictions_of
from profiles.memory.writing.admission import admitted
from profiles.memory.writing.drafting import Origin, draft
from profiles.memory.writing.settling import settle, supersede
from profiles.memory.writing.writer import Writer, writing
from profiles.models import Action, Rank, Reason, Source, Status


def follow(writer: Writer, habit: Habit) -> None:
    """Stores the habit, and renews or withdraws the memory that it has."""
    memory = _own(writer, habit)
    if (
        memory
        and memory.is_current
        and habit.is_due
        and says(memory, habit)
        and not _is_overruled(writer, habit, memory)
    ):
        # By the difference, so that what feedback gave or took stays.
        confidence = round(memory.base_confidence + habit.confidence - habit.passed_on, 4)
        renewed = replace(
            memory,
            base_confidence=min(confidence, tuning().most_confidence),
            renewed_at=max(memory.renewed_at, habit.seen_at),
            expires_at=habit.due_until,
        )
        if (renewed.base_confidence, renewed.expires_at) != (memory.base_confidence, memory.expires_at):
            writer.save(renewed)
        habit = replace(habit, passed_on=habit.confidence)
    else:
        _withdraw(writer, habit)
    keep(writer.profile, habit)


def discard(writer: Writer, habit: Habit) -> None:
    _withdraw(writer, habit)
    drop(writer.profile, habit)


def lacks_memory(writer: Writer, habit: Habit) -> bool:
    memory = _own(writer, habit)
    has_one = memory and memory.is_current and says(memory, habit)
    return habit.is_due and not has_one and not _is_overruled(writer, habit)


def apply(access: Access, habits: Iterable[Habit]) -> None:
    """In a transaction of its own, so that the encoding holds up no other writer."""
    if not (noted := [(habit, _statement(habit)) for habit in habits]):
        return
    with writing(access) as writer:
        for earlier, statement in noted:
            habit = habit_for(writer.profile, earlier.sign, earlier.scene)
            if lacks_memory(writer, habit) and habit.sign == earlier.sign:
                keep(writer.profile, _remembered(writer, habit, statement))


def says(memory: OpenMemory, habit: Habit) -> bool:
    return memory.content.setting is not None and memory.content.setting.value == habit.sign.value


def is_from_pattern(memory: OpenMemory) -> bool:
    """False once the person has said, confirmed or edited it."""
    return memory.rank == Rank.INFERRED and "pattern" in memory.content.metadata


def section_of(key: str) -> Section:
    return known.section if (known := known_keys().get(key)) else Section.TECH


def _own(writer: Writer, habit: Habit) -> OpenMemory | None:
    memory = writer.get(habit.memory_id) if habit.memory_id else None
    return memory if memory and is_from_pattern(memory) and not memory.successor_id else None


def _withdraw(writer: Writer, habit: Habit) -> None:
    if (memory := _own(writer, habit)) and memory.status == Status.ACTIVE:
        writer.save(replace(memory, status=Status.FADED), Action.FADED, Reason.BEHAVIOUR)


def _is_overruled(writer: Writer, habit: Habit, memory: OpenMemory | None = None) -> bool:
    """Whether something stated speaks to it. `settle` would ask the person, who has already answered."""
    sign, setting = habit.sign, Setting.named(habit.sign.key, habit.sign.value)
    rivals = writer.with_attribute(sign.key) + writer.with_attribute(sign.narrow_key)
    if last := habit.memory_id and writer.get(habit.memory_id):
        # The person may have made it their own, or ended it.
        heir = writer.get(last.successor_id) if last.successor_id and says(last, habit) else last
        rivals += [heir] if heir and heir.is_current else []
    if memory:
        rivals += [other for other in writer.candidates(memory) if setting in other.claim.refuses]
    return any(
        not is_from_pattern(rival) and (not rival.content.scenes or habit.scene in rival.content.scenes)
        for rival in rivals
    )


def _statement(habit: Habit) -> Statement:
    sign = habit.sign
    statement = reader().statement(sign.text, Setting.named(sign.key, sign.value))
    # The same in every language, so that once deleted it stays deleted.
    quote = " ".join(filter(None, [sign.type, sign.context])) + f": {sign.value}"
    return replace(statement, quote=quote, section=section_of(sign.key))


def _setting(writer: Writer, habit: Habit) -> Setting:
    """A key holds one value. So the first context to need it takes it, and each other narrows it."""
    sign = habit.sign
    is_free = all(held.content.metadata.get("context") == sign.context for held in writer.with_attribute(sign.key))
    return Setting.named(sign.key if sign.is_general and is_free else sign.narrow_key, sign.value)


def _remembered(writer: Writer, habit: Habit, statement: Statement) -> Habit:
    scenes = frozenset([habit.scene] if habit.scene else [])
    origin = Origin(Source.SPEECH, habit.seen_at, scenes=scenes, confidence=habit.confidence, is_inferred=True)
    new = draft(
        writer.access,
        replace(statement, setting=_setting(writer, habit)),
        origin,
        kind=Kind.PREFERENCE,
        metadata={"pattern": habit.sign.type, "context": habit.sign.context},
    )
    if _is_overruled(writer, habit, new):
        return habit
    if not (allowed := next(admitted(writer, [replace(new, expires_at=habit.due_until)]), None)):
        return replace(habit, is_refused=True)
    if old := _own(writer, habit):
        allowed = with_restrictions_of(old, allowed).saying(sharing=old.content.sharing)
        writer.save(replace(old, status=Status.FADED))  # so that even a paused one is no rival
    stored = settle(writer, allowed, reason=Reason.BEHAVIOUR)[0].memory
    if old:
        supersede(writer, old, stored, Reason.BEHAVIOUR)
    return replace(habit, memory=str(stored.id), passed_on=habit.confidence, is_refused=False)
