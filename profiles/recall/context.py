"""Answer "what matters for the next reply?"."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.conf import settings

from profiles.access.reach import Access
from profiles.index.notes import OpenNote
from profiles.index.opened import OpenMemory
from profiles.language.labels import Aim, Section
from profiles.memory.history.fading import renew
from profiles.memory.privacy.consent import shown
from profiles.memory.privacy.gate import LINE, NOTE, Told
from profiles.memory.reading.conversations import PastConversation, conversation
from profiles.memory.reading.memories import memories_of
from profiles.memory.reading.profile import summary_of
from profiles.memory.writing.lines import Line
from profiles.memory.writing.turns import Message
from profiles.models import Disclosure, Status
from profiles.questions.listing import OpenQuestion, open_doubts
from profiles.questions.offering import offer
from profiles.recall import prompt
from profiles.recall.arbitration import Overruled, arbitrate, values_of
from profiles.recall.choosing import Recalled, Why, choose
from profiles.recall.earlier import LIKELY, earlier_lines, focus_for
from profiles.recall.situation import Situation

DEFAULT_TOKENS = 1000
FALLBACKS = {"language/language": "language/responseLanguage"}


@dataclass(frozen=True)
class Block:
    """What would be given. Composing it changes nothing and logs nothing."""

    prompt: str
    scene: str | None
    intent: str
    memories: list[Recalled]
    notes: list[OpenNote]
    omitted: int
    overruled: list[Overruled]
    over_budget: list[OpenMemory]
    params: dict[str, Any]
    lines: list[Line]
    focus: dict[str, OpenNote]
    defaults: list[str]
    profile: str | None
    in_profile: list[OpenMemory]

    @property
    def conversations(self) -> list[PastConversation]:
        """Those that the lines and notes are from."""
        lines = {line.lookup: line for line in self.lines}
        lookups = dict.fromkeys([*lines, *(note.conversation for note in self.notes)])
        return [
            conversation(lines.get(lookup), [note for note in self.notes if note.conversation == lookup])
            for lookup in lookups
        ]


@dataclass(frozen=True)
class Context(Block):
    id: UUID
    question: OpenQuestion | None


def recall(
    access: Access,
    *,
    query: str = "",
    messages: Sequence[Message] = (),
    conversation_id: str = "",
    scene: str | None = None,
    intent: str | None = None,
    include_profile: bool = False,
    limit: int | None = None,
    max_tokens: int = DEFAULT_TOKENS,
) -> Context:
    """The request is `query`, or else the person's last turn among the `messages`."""
    *earlier, query = [each.text for each in messages if each.role == "user"] + [query] * bool(query) or [""]
    situation = Situation(access, query, earlier=earlier, conversation_id=conversation_id, scene=scene, intent=intent)
    block = compose(situation, include_profile=include_profile, limit=limit, max_tokens=max_tokens)
    question = offer(access, intent=block.intent)
    served: list[tuple[Told, str]] = [
        *((each.memory, each.reason.value) for each in block.memories),
        *((each.doubted_by, "doubt") for each in block.memories if each.doubted_by),
        *((note, NOTE) for note in dict.fromkeys([*block.notes, *block.focus.values()])),
        *((line, LINE) for line in block.lines),
        *((memory, "profile") for memory in block.in_profile),
        *((memory, "question") for memory in (question.memories if question else ())),
    ]
    context_id = situation.gate.tell(
        Disclosure.Route.CONTEXT,
        served,
        conversation=situation.conversation,
        scene=block.scene,
        intent=block.intent,
        topics=[name for name, chance in situation.request.topics.items() if chance >= LIKELY and conversation_id],
        defaults=block.defaults,
        overruled=[{"id": str(each.id), "by": str(each.by), "reason": each.reason} for each in block.overruled],
    )
    renew(access.profile, (each.memory for each in block.memories))
    return Context(**vars(block), id=context_id, question=question)


def compose(
    situation: Situation, *, include_profile: bool = False, limit: int | None = None, max_tokens: int = DEFAULT_TOKENS
) -> Block:
    access, budget, chosen = situation.access, prompt.Budget(max_tokens), choose(situation, limit)
    reasons = {said: why for said, why in chosen.given.items() if isinstance(said, OpenMemory)}
    doubts = _doubts(situation, reasons)
    brief = {each for each, why in reasons.items() if situation.aim == Aim.OVERVIEW and why == Why.RELEVANT} - {*doubts}

    def fits(said: OpenMemory | OpenNote) -> bool:
        if isinstance(said, OpenNote):
            return budget.spend(prompt.note_line(said))
        line = prompt.brief_line(said) if said in brief else prompt.memory_line([said], doubts)
        return budget.spend(line, regardless=said.is_binding or said in chosen.vital)

    affordable = dict.fromkeys(filter(fits, chosen.given))
    lines, given = prompt.memory_lines([each for each in reasons if each in affordable and each not in brief], doubts)
    in_overview = sorted((each for each in reasons if each in affordable and each in brief), key=_place_of_section)
    notes = sorted(
        (each for each in affordable if isinstance(each, OpenNote)), key=lambda each: (each.said_at, each.kept_at)
    )
    lines += [*map(prompt.brief_line, in_overview), *map(prompt.note_line, notes)]

    def add(line: str) -> bool:
        if is_affordable := budget.spend(line):
            lines.append(line)
        return is_affordable

    earlier = [line for line in earlier_lines(situation) if add(prompt.conversation_line(line))]
    focus = focus_for(situation)
    summary, in_profile = _profile(access, chosen.overruled) if include_profile else (None, [])
    if focus and not add(prompt.other_line("This week they have often spoken of", ", ".join(focus))):
        focus = {}
    if summary:
        add(prompt.other_line("In short", summary))
    given += in_overview
    views = {view.id: view for view in shown(access, situation.index, given)}
    return Block(
        defaults=[text for text in _defaults(list(reasons)) if add(prompt.other_line("By default", text))],
        prompt=prompt.block(lines),
        scene=situation.scene,
        intent=situation.intent,
        memories=[Recalled(views.get(memory.id, memory), reasons[memory], doubts.get(memory)) for memory in given],
        notes=notes,
        omitted=chosen.passed_over + len(chosen.given) - len(affordable),
        overruled=chosen.overruled,
        over_budget=[memory for memory in reasons if memory not in affordable],
        params={
            name: value for memory in given if memory.content.rule for name, value in memory.content.rule.params.items()
        },
        lines=earlier,
        focus=focus,
        profile=summary,
        in_profile=in_profile,
    )


def _place_of_section(memory: OpenMemory) -> int:
    return [*Section].index(memory.content.section)


def _doubts(situation: Situation, chosen: Collection[OpenMemory]) -> dict[OpenMemory, OpenMemory]:
    """Each that an open question may end, with the newer memory, if the caller may have that too."""
    pairs = open_doubts(situation.access.profile, situation.index) if chosen else []
    return {old: new for new, old in pairs if old in chosen and situation.applies(new)}


def _profile(access: Access, overruled: list[Overruled]) -> tuple[str, list[OpenMemory]]:
    memories = memories_of(access, statuses=[Status.ACTIVE])
    _, overruled_everywhere = arbitrate([each for each in memories if each.content.setting and not each.content.scenes])
    losers = {each.id for each in overruled + overruled_everywhere}
    return summary_of([memory for memory in memories if memory.id not in losers])


def _defaults(memories: list[OpenMemory]) -> list[str]:
    """The operator's defaults, each of which gives way to the person's own value for its key."""
    own = {FALLBACKS.get(name, name) for memory in memories for name in values_of(memory)}
    return [text for name, text in settings.PREFSITE_DEFAULTS.items() if name not in own]
