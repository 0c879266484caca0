"""What the model finds implied in a conversation. It only ever fills a gap."""

from dataclasses import replace
from uuid import uuid4

from profiles.access.reach import Access
from profiles.conf import reader, tuning
from profiles.errors import Refusal
from profiles.index.opened import OpenMemory
from profiles.language.clauses import Clause
from profiles.language.dates import dated
from profiles.language.text import wording
from profiles.llm.checks import check_claim
from profiles.llm.interface import Check, Dropped
from profiles.llm.jobs import one_line
from profiles.llm.withholding import Excerpt, is_quoted, overlap
from profiles.memory.admission import admit
from profiles.memory.conversations import Line
from profiles.memory.drafting import Origin, draft, scenes_for
from profiles.memory.ledger import Ledger
from profiles.memory.settling import settle, verdicts
from profiles.models import Reason, Source

LONGEST_CLAIM = 200
LONGEST_QUOTE = 2000
MOST_QUOTES = 3


def implied(access: Access, proposal: object, excerpts: list[Excerpt], line: Line) -> OpenMemory:
    """Its evidence is whole clauses, so that "eat meat" cannot be quoted from "I don't eat meat"."""
    match proposal:
        case {"text": text, "quotes": [*quotes]} if 0 < len(quotes) <= MOST_QUOTES:
            text = one_line(text, longest=LONGEST_CLAIM)
        case _:
            raise Dropped(Check.FORMAT)
    clauses = [clause for quote in quotes for clause in _cited(one_line(quote, longest=LONGEST_QUOTE), excerpts)]
    check_claim(text, clauses)
    statement = reader().note(dated(text, line.at.date()))
    scenes = scenes_for(statement, line.talk.scene)
    origin = Origin(Source.SPEECH, line.at, line.lookup, scenes, tuning().implied_confidence, is_inferred=True)
    is_sensitive = statement.sensitive or any(reader().note(clause.text).sensitive for clause in clauses)
    memory = draft(access, statement, origin, correction=False, sensitive=is_sensitive)
    cited = dict.fromkeys(clause.text for clause in clauses)
    return replace(memory, evidence=tuple(replace(memory.evidence[0], quote=quote, id=uuid4()) for quote in cited))


def store(ledger: Ledger, memory: OpenMemory, held: list[OpenMemory]) -> None:
    """`held` is what there was before this answer, in which one quote may support several claims."""
    # A claim that rested on another memory's words would outlast that memory's pause or deletion.
    if any(is_quoted(quote.quote, held) for quote in memory.evidence) or _is_covered(ledger, memory):
        raise Dropped(Check.KNOWN)
    try:
        settle(ledger, admit(ledger, memory), reason=Reason.MODEL)
    except Refusal as refusal:
        raise Dropped(Check.UNWANTED) from refusal


def _cited(quote: str, excerpts: list[Excerpt]) -> list[Clause]:
    for excerpt in reversed(excerpts):
        is_there = f" {wording(quote)} " in f" {wording(excerpt.text)} "
        if is_there and (clauses := [clause for clause in excerpt.clauses if overlap(clause.text, quote)]):
            return clauses
    raise Dropped(Check.QUOTE)


def _is_covered(ledger: Ledger, memory: OpenMemory) -> bool:
    """Whether something of higher rank repeats it, contradicts it or says more."""
    stated = [other for other in ledger.candidates(memory) if other.rank > memory.rank]
    claim = memory.claim
    return bool(verdicts(memory, stated)) or any(
        other.claim.subject == claim.subject and set(claim.terms) <= set(other.claim.terms) for other in stated
    )
