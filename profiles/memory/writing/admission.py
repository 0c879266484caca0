"""What may be remembered at all. Every write of new words passes here, whatever way it came in."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from profiles.errors import Conflict, Forbidden, Refusal
from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory
from profiles.memory.privacy.consent import is_within_grant
from profiles.memory.privacy.subjects import NamedSubject, Said
from profiles.memory.privacy.tombstones import is_barred
from profiles.memory.writing.writer import Writer
from profiles.models import Profile, Source, Status


def admit(writer: Writer, memory: OpenMemory, *, despite: Collection[str] = ()) -> OpenMemory:
    """The memory as it may be stored, or else a refusal."""
    if is_barred(writer, memory):
        raise Conflict(_("These words were deleted from this person's memory. Only the person can add them again."))
    if memory.source == Source.PERSON:
        return memory
    privacy = writer.profile.details.privacy
    is_their_import = writer.access.by_person and memory.source == Source.IMPORT
    if privacy.learning_paused and not is_their_import:
        raise Forbidden(_("The person has paused all learning."))
    if not is_within_grant(writer.access, memory) or is_unwanted(writer, memory, despite=despite):
        raise Forbidden(_("The person does not want this remembered."))
    must_ask = privacy.ask_first == "always" or (privacy.ask_first == "sensitive" and memory.content.sensitive)
    if must_ask and not is_their_import:
        return replace(memory.saying(awaits_answer=True), status=Status.OBSERVED)
    return memory


def admitted(writer: Writer, memories: Iterable[OpenMemory], *, despite: Collection[str] = ()) -> Iterator[OpenMemory]:
    """For a conversation or an import, where one refusal must not stop the rest."""
    for memory in memories:
        try:
            yield admit(writer, memory, despite=despite)
        except Refusal:
            continue


def is_unwanted(writer: Writer, said: Said, *, despite: Collection[str] = ()) -> bool:
    """Whether it is about something that the person never wants remembered."""
    return any(subject.covers(said) for phrase, subject in unwanted(writer.profile).items() if phrase not in despite)


def unwanted(profile: Profile) -> dict[str, NamedSubject]:
    if not (phrases := tuple(profile.details.privacy.never_remember)):
        return {}
    return index_of(profile).derived(
        "never", phrases, lambda _: {phrase: NamedSubject.named(phrase) for phrase in phrases}
    )
