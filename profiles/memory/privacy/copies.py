"""The memories that say what another says. Pausing or deleting one would be no use if these went on being served."""

from collections.abc import Iterable
from dataclasses import replace
from uuid import UUID

from profiles.index.opened import OpenMemory, Sharing
from profiles.language.text import wording
from profiles.memory.writing.judging import Verdict, compare, verdicts
from profiles.memory.writing.writer import Writer
from profiles.models import Action, Status


def same_claims(writer: Writer, memory: OpenMemory) -> list[OpenMemory]:
    """Current ones: an agent's note of what the person said, or the other key that one sentence set."""
    alike = [other for other in writer.candidates(memory) if other.content.scenes == memory.content.scenes]
    close = {other for other, ruling in verdicts(memory, alike) if ruling.may_be_same or ruling.verdict == Verdict.SAME}
    # A copy adds nothing. One that says more is a memory of its own.
    return [
        other
        for other in alike
        if other.text == memory.text or (other in close and compare(other, memory).verdict == Verdict.SAME)
    ]


def pass_to_copies(writer: Writer, old: OpenMemory, new: OpenMemory, action: Action) -> None:
    """They follow a change of status, or of who may see it, if they stood as this memory did. Faded ones hide."""
    for copy in same_claims(writer, new):
        followed = copy
        if copy.status == old.status != new.status:
            awaits_answer = copy.content.awaits_answer and new.content.awaits_answer
            followed = replace(followed.saying(awaits_answer=awaits_answer), status=new.status)
        if _reach(copy) == _reach(old) != _reach(new):
            followed = followed.saying(sensitive=new.content.sensitive, sharing=new.content.sharing)
        if followed is not copy:
            writer.save(followed, action)
    if new.status == Status.PAUSED or _reach(new) != _reach(old):
        for faded in remnants([new], writer.all()):
            if faded.id != new.id:
                status = faded.status if faded.successor_id else Status.FADED
                writer.save(replace(faded.saying(was_hidden=True), status=status))


def remnants(memories: list[OpenMemory], among: Iterable[OpenMemory]) -> list[OpenMemory]:
    """Faded memories in the same words, and whatever one of these was merged into or cut from."""
    wordings = {wording(memory.text) for memory in memories}
    results = {
        memory.successor_id for memory in memories if memory.status == Status.MERGED and not memory.content.restates
    }
    results |= {UUID(memory.content.cut_from) for memory in memories if memory.content.cut_from}
    return [
        other
        for other in among
        if other.id in results or (other.status_now == Status.FADED and wording(other.text) in wordings)
    ]


def _reach(memory: OpenMemory) -> tuple[bool, Sharing]:
    return memory.content.sensitive, memory.content.sharing
