"""Propose a rule where the same follow-up keeps coming after one kind of request."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise
from uuid import UUID

from django.utils.translation import gettext as _

from profiles.access.reach import Access, as_system
from profiles.conf import reader, tuning
from profiles.index.cache import RULES, index_of
from profiles.index.opened import OpenMemory, Quote
from profiles.language.encoding.encoder import Vectors
from profiles.language.rules import Rule
from profiles.language.terms import keywords
from profiles.memory.writing.admission import admitted
from profiles.memory.writing.drafting import Origin
from profiles.memory.writing.lines import Line, recent
from profiles.memory.writing.rules import draft_rule
from profiles.memory.writing.settling import place
from profiles.memory.writing.their_language import in_their_language
from profiles.memory.writing.writer import writing
from profiles.models import Action, Agent, Rank, Reason, Source, Status

RECENT_CONVERSATIONS = 60
LEAST_COSINE = 0.6
DECAY = "linear:90"


@dataclass(frozen=True, eq=False)
class FollowUp:
    after: str
    """The intent of the request before it."""
    quote: Quote
    vectors: Vectors
    sensitive: bool
    scene: str | None


def induce_rules(access: Access, *, lookup: str, new: int) -> None:
    """Looks at the last `new` follow-ups of the conversation with this lookup, against all the others."""
    lines = recent(access.profile, RECENT_CONVERSATIONS)
    follow_ups = _follow_ups(access, lines)
    # A follow-up is not itself counted as a request, unless something followed it in turn.
    requests = Counter(ask.intent for line in lines for ask in line.talk.asks if not ask.quote)
    requests += Counter(
        ask.intent for line in lines for ask, then in pairwise(line.talk.asks) if ask.quote and then.quote
    )
    unseen = [each for each in follow_ups if each.quote.occasion == lookup][-new:]
    while unseen:
        same = [each for each in follow_ups if _is_same(unseen[0], each)]
        unseen = [each for each in unseen[1:] if each not in same]
        times = Counter(each.after for each in same)
        usual = [
            intent
            for intent, count in times.items()
            if count >= tuning().rule_occurrences and count > requests[intent] / 2
        ]
        if usual:
            with in_their_language(access):
                _propose(access, [each for each in same if each.after in usual], () if len(usual) > 1 else (usual[0],))


def _follow_ups(access: Access, lines: list[Line]) -> list[FollowUp]:
    pairs = [(line, ask, then) for line in reversed(lines) for ask, then in pairwise(line.talk.asks) if then.quote]
    if len(pairs) < tuning().rule_occurrences:
        return []
    vectors: dict[str, Vectors] = index_of(access.profile).derived("follow-ups", None, lambda _: {})
    unknown = list({then.quote for _line, _ask, then in pairs} - set(vectors))
    vectors.update(zip(unknown, reader().encoders.statements(unknown), strict=True))
    agents = Agent.objects.filter(id__in={line.agent_id for line in lines if line.agent_id})
    names: dict[UUID | None, str] = {agent.id: agent.name for agent in agents}
    return [
        FollowUp(
            ask.intent,
            Quote(
                then.quote,
                datetime.fromisoformat(then.at),
                Source.SPEECH,
                line.lookup,
                line.agent_id,
                names.get(line.agent_id),
            ),
            vectors[then.quote],
            line.talk.sensitive,
            line.talk.scene,
        )
        for line, ask, then in pairs
    ]


def _is_same(one: FollowUp, other: FollowUp) -> bool:
    if one.vectors.cosine(other.vectors) >= LEAST_COSINE:
        return True
    mine, theirs = keywords(one.quote.quote), keywords(other.quote.quote)
    return 2 * len(mine & theirs) >= len(mine | theirs) > 0


def _propose(access: Access, follow_ups: list[FollowUp], intents: tuple[str, ...]) -> None:
    """With no intents it is the general rule, for an action that holds under several."""
    rates, quotes = tuning(), [each.quote for each in follow_ups]
    if any(_has_nothing_to_gain(held, quotes, intents) for held in index_of(access.profile).group(RULES)):
        return
    rule = Rule(_("Cover this without being asked: “%(quote)s”") % {"quote": quotes[0].quote}, intents, decay=DECAY)
    scenes = frozenset(each.scene or "" for each in follow_ups)
    origin = Origin(
        Source.SPEECH,
        quotes[-1].said_at,
        scenes=frozenset() if "" in scenes else scenes,
        confidence=rates.pattern_confidence,
        is_inferred=True,
    )
    proposal = draft_rule(access, rule, origin)
    proposal = replace(
        proposal.saying(sensitive=proposal.content.sensitive or any(each.sensitive for each in follow_ups)),
        status=Status.OBSERVED,
        evidence=tuple(quotes[-rates.most_evidence :]),
        corroborations=len(quotes) - rates.rule_occurrences,
    )
    with writing(as_system(access.profile)) as writer:
        said = {quote.quote for quote in quotes}
        rules = filter(None, (writer.get(each.id) for each in writer.index.group(RULES)))
        held = next((each for each in rules if len(said & {quote.quote for quote in each.evidence})), None)
        if held and held.rank != Rank.INFERRED:
            return
        for memory in admitted(writer, [_strengthened(held, proposal) if held else proposal]):
            if (
                memory.status == Status.OBSERVED
                and memory.confidence >= rates.applied_confidence
                and not memory.content.awaits_answer
            ):
                memory = replace(memory, status=Status.ACTIVE)
            place(writer, memory, Action.REINFORCED if held else Action.ADDED, Reason.BEHAVIOUR)


def _has_nothing_to_gain(held: OpenMemory, quotes: list[Quote], intents: tuple[str, ...]) -> bool:
    """Once a rule is sure enough to be applied, each conversation counts for it only once."""
    return (
        held.confidence >= tuning().applied_confidence
        and bool(held.content.rule and held.content.rule.intents == intents)
        and quotes[-1].occasion in {each.occasion for each in held.evidence}
        and {each.quote for each in held.evidence} <= {each.quote for each in quotes}
    )


def _strengthened(held: OpenMemory, proposal: OpenMemory) -> OpenMemory:
    rule, general = held.content.rule, proposal.content.rule
    return replace(
        held.saying(
            rule=rule and general and replace(rule, intents=general.intents),
            sensitive=held.content.sensitive or proposal.content.sensitive,
        ),
        evidence=proposal.evidence,
        corroborations=proposal.corroborations,
        said_at=proposal.said_at,
        renewed_at=proposal.renewed_at,
    )
