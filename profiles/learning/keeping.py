"""Store what was read, in one transaction."""

from profiles.access.reach import Access
from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory
from profiles.jobs.queue import advance
from profiles.learning.induction import induce_rules
from profiles.learning.lines import add_turn
from profiles.learning.steps import Found, Occasion, Step, read
from profiles.memory.admission import admitted, is_unwanted
from profiles.memory.consent import shown
from profiles.memory.deleting import as_said, cut
from profiles.memory.ledger import Ledger, Touched, writing
from profiles.memory.settling import settle
from profiles.memory.transcripts import keep_turn
from profiles.memory.turns import Turn, is_new, mark_known, mark_paused, was_withheld
from profiles.models import Action, Job
from profiles.questions.offering import ask_about_gap


def keep(access: Access, steps: list[Step], occasion: Occasion, job: Job | None = None) -> list[Touched]:
    all_found = read(access, steps, occasion)
    touched, has_follow_up = [], False
    with writing(access) as ledger:
        if job:
            advance(job)
        # Whether a turn is new is asked again under the lock, since one history may arrive twice at once.
        for step, found in zip(steps, all_found, strict=True):
            if found.is_withheld:
                mark_paused(ledger.profile, [step.turn])
            if is_new(step.turn) and not (step.passage.start and was_withheld(ledger.profile, step.turn)):
                kept = list(admitted(ledger, found.drafts))
                touched += [each for new in kept for each in settle(ledger, new)]
                has_follow_up |= step.ends_turn and _end_turn(ledger, step.turn, found, kept, occasion)
        for each in touched:
            if each.change == Action.ADDED:
                ask_about_gap(ledger, ledger.get(each.memory.id) or each.memory)
    if has_follow_up:
        induce_rules(ledger.access, lookup=occasion.name)
    return _outcome(ledger, touched)


def _end_turn(ledger: Ledger, turn: Turn, found: Found, kept: list[OpenMemory], occasion: Occasion) -> bool:
    """Whether it was a follow-up. What was refused as a memory is not kept as a transcript either."""
    mark_known(ledger.profile, turn)
    if ledger.profile.details.privacy.learning_paused or found.is_withheld:
        mark_paused(ledger.profile, [turn])
        return False
    kept_ids = {each.id for each in kept}
    refused = found.to_forget + [words for new in found.drafts if new.id not in kept_ids for words in as_said(new)]
    refused += [each.quote for each in found.to_screen if is_unwanted(ledger, each.text, each.vectors, each.topics)]
    keep_turn(
        ledger.access,
        cut(turn.text, refused),
        conversation=occasion.name,
        scene=occasion.scene,
        said_at=occasion.said_at,
        utc_offset=occasion.utc_offset,
    )
    return add_turn(ledger, found.asking, lookup=occasion.name, scene=occasion.scene, said_at=occasion.said_at)


def _outcome(ledger: Ledger, touched: list[Touched]) -> list[Touched]:
    """Each memory once, as it ended up, and only if the caller may see it."""
    changes: dict[object, Action] = {}
    for each in touched:
        if each.memory.id not in changes or each.change == Action.REPLACED:
            changes[each.memory.id] = each.change
    final = {each.memory.id: each.memory for each in touched}
    return [
        Touched(memory, changes[memory.id]) for memory in shown(ledger.access, index_of(ledger.profile), final.values())
    ]
