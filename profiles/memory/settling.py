"""Fit a new memory among those held: it reinforces one, replaces some, or stands beside them."""

from dataclasses import replace

from profiles.conf import tuning
from profiles.index.opened import OpenMemory
from profiles.language.compare import Verdict, compare, same_kind
from profiles.memory.asking import ask, ask_if_due
from profiles.memory.consent import is_closed_to_note, outranks, with_restrictions_of
from profiles.memory.ledger import Ledger, Touched
from profiles.memory.policies import USUAL_TERMS, Terms
from profiles.models import Action, Question, Rank, Reason, Source, Status
from profiles.tuning import Policy

Rivals = list[tuple[OpenMemory, Verdict]]


def settle(
    ledger: Ledger,
    new: OpenMemory,
    *,
    keep_wording: bool = False,
    reason: Reason | None = None,
    terms: Terms = USUAL_TERMS,
) -> list[Touched]:
    """What was touched, this memory first.

    With `keep_wording`, it reinforces only a memory of the very same words. Consolidation merges the rest, undoably.
    """
    candidates = ledger.candidates(new)
    rivals = verdicts(new, candidates)
    if new.content.setting and new.rank > Rank.INFERRED:
        rivals += [(old, Verdict.SAME) for old in ledger.lapsed(new.content.setting) if old.rank > Rank.INFERRED]
    new = _restricted(new, rivals + [(old, Verdict.SAME) for old in candidates if _may_translate(old, new)])
    twins = [
        old
        for old, verdict in rivals
        if verdict == Verdict.SAME
        and _covers(old, new)
        and not is_closed_to_note(ledger.access, old, new)
        and (not keep_wording or (old.text, old.content.rule) == (new.text, new.content.rule))
    ]
    reason = reason or (Reason.SAID if new.source == Source.SPEECH else Reason.WRITTEN)
    if twin := max(twins, key=lambda old: (old.rank, old.is_active), default=None):
        clashes: Rivals = [(old, verdict) for old, verdict in rivals if verdict == Verdict.REPLACES]
        return _place(ledger, reinforced(twin, new, terms), clashes, Action.REINFORCED, reason, terms)
    return _place(ledger, new, rivals, Action.ADDED, reason, terms)


def place(ledger: Ledger, memory: OpenMemory, action: Action, reason: Reason = Reason.WRITTEN) -> list[Touched]:
    """Saves a changed memory, and settles what it now contradicts."""
    rivals = verdicts(memory, ledger.candidates(memory))
    return _place(
        ledger,
        memory if ledger.access.by_person else _restricted(memory, rivals),
        rivals,
        action,
        reason,
        Terms(Policy.KEEP_LATEST),
    )


def verdicts(memory: OpenMemory, others: list[OpenMemory]) -> Rivals:
    """Each of the others, given oldest first, that is not simply compatible with this one."""
    earlier = [other for other in others if other.said_at <= memory.said_at]
    latest = next((other for other in reversed(earlier) if same_kind(memory.claim, other.claim)), None)
    found = [
        (other, compare(memory.claim, other.claim, old_is_latest=other is latest))
        if other.said_at <= memory.said_at
        else (other, compare(other.claim, memory.claim))
        for other in others
    ]
    return [(other, verdict) for other, verdict in found if verdict != Verdict.COMPATIBLE]


def reinforced(old: OpenMemory, new: OpenMemory, terms: Terms = USUAL_TERMS) -> OpenMemory:
    # "…because of my migraines" may not be quoted where all can read it, or before the person has agreed.
    if new.content.sensitive and not old.content.sensitive and (new.rank < old.rank or new.content.awaits_answer):
        return old
    rates = tuning()
    is_independent = not {quote.occasion for quote in new.evidence} <= {quote.occasion for quote in old.evidence}
    # The better source gives the words: what the person says takes the place of an agent's note of it.
    better = new if (new.rank, new.base_confidence) > (old.rank, old.base_confidence) else old
    evidence = old.evidence + new.evidence if is_independent or better is new else old.evidence
    strength, is_repeated = terms.strength(old, new), is_independent or new.source != Source.SPEECH
    memory = replace(
        old,
        content=replace(
            better.content,
            scenes=old.content.scenes,
            pinned=old.content.pinned or new.content.pinned,
            sensitive=new.content.sensitive or old.content.sensitive,
            sharing=new.content.sharing if new.source == Source.PERSON else old.content.sharing,
            awaits_answer=old.content.awaits_answer and new.source != Source.PERSON,
            heard_by=old.content.heard_by | new.content.heard_by,
            metadata=old.content.metadata | new.content.metadata if new.rank >= old.rank else old.content.metadata,
        ),
        vectors=better.vectors,
        source=better.source,
        rank=better.rank,
        base_confidence=better.base_confidence,
        revision=old.revision + (better.text != old.text),
        evidence=evidence[:1] + evidence[1:][1 - rates.most_evidence :],
        corroborations=old.corroborations + is_independent,
        base_strength=min(old.base_strength + rates.strength_step * is_repeated, 1) if strength is None else strength,
        said_at=max(old.said_at, new.said_at),
        renewed_at=max(old.renewed_at, new.renewed_at),
        expires_at=new.expires_at and old.expires_at and max(new.expires_at, old.expires_at),
    )
    floor = rates.applied_confidence if memory.rank == Rank.INFERRED else rates.observed_confidence + 1e-9
    has_enough = memory.confidence >= floor and not (memory.content.awaits_answer or new.content.awaits_answer)
    if new.source == Source.PERSON or (old.status == Status.OBSERVED and has_enough):
        return replace(memory, status=Status.PAUSED if new.status == Status.PAUSED else Status.ACTIVE)
    return memory


def supersede(ledger: Ledger, old: OpenMemory, new: OpenMemory, reason: Reason = Reason.NEWER) -> OpenMemory:
    return ledger.save(replace(old, status=Status.REPLACED, successor_id=new.id), Action.REPLACED, reason)


def _restricted(memory: OpenMemory, rivals: Rivals) -> OpenMemory:
    for old, verdict in rivals:
        if verdict != Verdict.UNSURE:
            memory = with_restrictions_of(old, memory)
    return memory


def _may_translate(old: OpenMemory, new: OpenMemory) -> bool:
    """Too doubtful for a merge, but enough to carry a pause from one language into another."""
    crosses = (old.vectors.english is None) != (new.vectors.english is None)
    is_alike = (old.claim.attribute, old.claim.negated) == (new.claim.attribute, new.claim.negated)
    return crosses and is_alike and old.vectors.cosine(new.vectors) >= tuning().redundancy_similarity


def _covers(old: OpenMemory, new: OpenMemory) -> bool:
    """A universal fact covers its repetition in a scene. A key does not: each scene has a value of its own."""
    return new.content.scenes == old.content.scenes or not (old.content.scenes or new.content.setting)


def _place(
    ledger: Ledger, memory: OpenMemory, rivals: Rivals, action: Action, reason: Reason, terms: Terms
) -> list[Touched]:
    rivals = [(old, verdict) for old, verdict in rivals if old.content.scenes == memory.content.scenes]
    memory, replaced, doubts = _resolve(
        ledger, memory, [old for old, verdict in rivals if verdict == Verdict.REPLACES], terms
    )
    touched = [Touched(ledger.save(memory, action, reason), action)]
    touched += [Touched(supersede(ledger, old, memory), Action.REPLACED) for old in replaced]
    for old in doubts + [old for old, verdict in rivals if verdict == Verdict.UNSURE]:
        ask(ledger, Question.Kind.CONFLICT, memory, old)
    if memory.status == Status.OBSERVED and not doubts:
        ask_if_due(ledger, memory)
    return touched


def _resolve(
    ledger: Ledger, memory: OpenMemory, contradicted: list[OpenMemory], terms: Terms
) -> tuple[OpenMemory, list[OpenMemory], list[OpenMemory]]:
    """The memory as it ends up, those that it replaces, and those that the person must be asked about."""
    if later := [
        old
        for old in contradicted
        if terms.keeps(old, memory) or (old.said_at > memory.said_at and outranks(old, memory))
    ]:
        return replace(memory, status=Status.REPLACED, successor_id=later[-1].id), [], []
    if higher := [
        old for old in contradicted if not outranks(memory, old) or is_closed_to_note(ledger.access, old, memory)
    ]:
        return replace(memory, status=Status.OBSERVED), [], higher
    if any(old.content.pinned for old in contradicted):
        memory = memory.saying(pinned=True)
    return memory, contradicted, []
