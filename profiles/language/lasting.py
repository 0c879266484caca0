"""Choose the clauses in which a person says something lasting about themselves."""

from dataclasses import dataclass, replace

from profiles.language.attributes import UNIVERSAL, implied_attribute
from profiles.language.claims import SELF, analyse
from profiles.language.clauses import LONGEST_CLAUSE, Clause, Passage
from profiles.language.encoding.encoder import Vectors
from profiles.language.encoding.pair import Encoders
from profiles.language.features import clause_features
from profiles.language.heads import head
from profiles.language.keys import Setting
from profiles.language.patterns import patterns
from profiles.language.rules import is_standing_rule
from profiles.language.skills import Level, skill_in
from profiles.language.text import words
from profiles.language.wishes import wishes

PLAIN_DOUBT = 0.1
LIKELY_DOUBT = 0.25


@dataclass(frozen=True)
class Lasting:
    clause: Clause
    vectors: Vectors
    setting: Setting | None = None


def is_candidate(clause: Clause) -> bool:
    """False for what the grammar alone rules out, which the head is then neither trained on nor asked about."""
    folded = clause.folded
    return not (clause.is_question or len(words(folded)) < 2 or patterns("grammar", "never_lasting").search(folded))


def lasting_clauses(passage: Passage, encoders: Encoders, least_chance: float) -> list[Lasting]:
    clauses, keyed = passage.clauses, wishes(passage)
    candidates = [number for number, clause in enumerate(clauses) if number not in keyed and is_candidate(clause)]
    vectors = dict(zip(candidates, encoders.statements([clauses[number].text for number in candidates]), strict=True))
    chosen = {number for number in candidates if _is_lasting(clauses, number, vectors[number], least_chance)}
    found: list[tuple[Clause, Setting | None]] = []
    for number, clause in enumerate(clauses):
        follows_last = found and number - 1 in chosen and number in vectors and not clause.opens_sentence
        if follows_last and _explains(found[-1][0], clause, is_lasting=number in chosen):
            start = found[-1][0].start
            found[-1] = (replace(found[-1][0], end=clause.end, quote=passage.message[start : clause.end]), None)
        elif number in chosen:
            found.append((clause, None))
        found += [(wish.clause, wish.setting) for wish in keyed.get(number, [])]
    known = {clauses[number].text: vector for number, vector in vectors.items()}
    unknown = [clause.text for clause, _ in found if clause.text not in known]
    known.update(zip(unknown, encoders.statements(unknown), strict=True))
    last_said = {setting.name: setting for _, setting in found if setting}
    return [
        Lasting(clause, known[clause.text], setting)
        for clause, setting in found
        if not setting or last_said[setting.name] is setting
    ]


def _is_lasting(clauses: list[Clause], number: int, vectors: Vectors, least_chance: float) -> bool:
    """The patterns are asked only when the head has said no, since they take longer."""
    clause, chance = clauses[number], head("lasting").chances(vectors, clause_features(clauses, number))["lasting"]
    return chance >= least_chance or _is_certain(clause) or chance >= least_chance * _doubt(clause)


def _is_certain(clause: Clause) -> bool:
    """What follows "remember that" needs no judging, and nor does "whenever I ask…", or where they have moved to."""
    return bool(
        is_standing_rule(clause.text)
        or patterns("grammar", "remember").search(clause.lead + clause.folded[:8])
        or implied_attribute(clause.text, clause.sentence)
    )


def _doubt(clause: Clause) -> float:
    """A plain "my name is…" or "I live in…" needs little from the head, which small talk around it can sway."""
    claim = analyse(clause.text)
    if any(state.is_plain for state in claim.ends):
        return PLAIN_DOUBT
    if claim.subject != SELF:
        return 1
    if claim.attribute in UNIVERSAL and (claim.attribute != "job" or claim.changed):
        return PLAIN_DOUBT
    if claim.refuses and patterns("keys", "habit").search(clause.folded):
        return PLAIN_DOUBT
    skill = skill_in(clause.text)
    is_skill = skill and skill.level != Level.INTERMEDIATE
    return LIKELY_DOUBT if is_skill or claim.ends or patterns("claims", "likely_lasting").match(clause.folded) else 1


def _explains(statement: Clause, clause: Clause, *, is_lasting: bool) -> bool:
    """A reason stays with its statement, unless one of the two may later be replaced alone."""
    is_linked = patterns("grammar", "cause").search(clause.lead) or (
        is_lasting and patterns("grammar", "consequence").search(clause.lead)
    )
    fits = clause.end - statement.start <= LONGEST_CLAUSE
    return bool(is_linked) and fits and not (analyse(statement.text).value or analyse(clause.text).value)
