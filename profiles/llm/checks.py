"""Whether the model's words say only what their sources do. It may choose and arrange words, and add almost none.

Similarity cannot tell: Berlin and Munich, or liking a thing and not, are as close as two wordings of one claim.
"""

import re
from collections.abc import Sequence

from profiles.conf import reader
from profiles.language.claims import UNIVERSAL
from profiles.language.clauses import Clause
from profiles.language.patterns import patterns
from profiles.language.secrets import without_secrets
from profiles.language.terms import terms
from profiles.language.text import HAN, fold, is_english, plain, words
from profiles.llm.answers import Answer
from profiles.llm.interface import Check, Dropped

# The words that the model may bring itself.
CLAIM_WORDS = "answers replies responses use own 回答 回复 用 养"
LINE_WORDS = "asked discussed question conversation help advice ideas problem wanted 询问 讨论 问题 求助 建议 关于"
# The words of a question that a claim may do without.
ASKING_WORDS = "ever yourself 您"

NAME = re.compile(r"(?<!^)(?<![.!?;] )\b(?!I\b|User\b)[A-Z][A-Za-z+#]*", re.ASCII)
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
STRETCH_END = re.compile(r"[,;.!?。]|\bbut\b|\band(?= (?:i|my|don't|do not|never)\b)|但")
TURNS_OF_SENSE = ("negation", "ended", "past")


def check_claim(claim: str, clauses: Sequence[Clause], answers: Sequence[Answer] = ()) -> None:
    sources = [*(clause.text for clause in clauses), *(answer.statement for answer in answers)]
    _check_nothing_added(claim, sources, CLAIM_WORDS)
    said = _terms(claim)
    if not all(_keeps_to(answer, said) for answer in answers):
        raise Dropped(Check.MEANING)
    for mark in TURNS_OF_SENSE:
        ours, theirs = _under(mark, claim), _under(mark, *sources)
        if not theirs & said <= ours or (ours and not ours & theirs):
            raise Dropped(Check.NEGATION)
    if not patterns("grammar", "first_person").search(fold(claim)):
        raise Dropped(Check.SUBJECT)
    reading = reader().reading(claim)
    if not reading.subject:
        # "My sister is vegan" says of the person only that they have a sister.
        own = (who.role if (who := reader().reading(source).subject) else source for source in sources)
        if not said <= _terms(CLAIM_WORDS, *own):
            raise Dropped(Check.SUBJECT)
    # "Am I allergic to nuts?" has all the words of a claim that it does not make.
    is_only_asked = not answers and all(clause.is_question for clause in clauses)
    if is_only_asked and (reading.sensitivity or (reading.attribute in UNIVERSAL and not reading.subject)):
        raise Dropped(Check.MEANING)


def check_line(line: str, sources: Sequence[str]) -> None:
    _check_nothing_added(line, sources, LINE_WORDS)
    if _under("negation", line) and not _under("negation", *sources):
        raise Dropped(Check.NEGATION)


def check_wording(wording: str, memories: Sequence[str], originals: Sequence[str] = ()) -> None:
    """The `originals` of a merge lend no words, so that deleting one of them leaves nothing of it."""
    _check_nothing_added(wording, memories)
    for source in (*memories, *originals):
        _check_names_and_numbers(source, within=wording)
    if any(_under(mark, wording) != _under(mark, *memories) for mark in TURNS_OF_SENSE):
        raise Dropped(Check.NEGATION)
    for memory in memories:
        # In their order, or two cats and three dogs could become three cats and two dogs.
        remaining = iter(terms(fold(wording)))
        if not all(term in remaining for term in terms(fold(memory))):
            raise Dropped(Check.MEANING)


def _keeps_to(answer: Answer, said: set[str]) -> bool:
    """A yes is to the whole question. Any other answer must give the claim a word, and so must its question."""
    asked = _terms(answer.asked)
    if not answer.given:
        return bool(asked) and asked - _terms(ASKING_WORDS) <= said
    return bool(said & (_terms(answer.given) - asked) and (said & asked or not asked))


def _check_nothing_added(text: str, sources: Sequence[str], allowed: str = "") -> None:
    if without_secrets(text) != text:
        raise Dropped(Check.SECRET)
    if _language(text) not in map(_language, sources):
        raise Dropped(Check.LANGUAGE)
    _check_names_and_numbers(text, within="\n".join(sources))
    said, known = _terms(text), _terms(*sources)
    if not (said & known and said <= known | _terms(allowed)):
        raise Dropped(Check.MEANING)


def _check_names_and_numbers(text: str, *, within: str) -> None:
    if not _bare_words(" ".join(NAME.findall(plain(text)))) <= _bare_words(within):
        raise Dropped(Check.NAMES)
    if not set(NUMBER.findall(plain(text))) <= set(NUMBER.findall(plain(within))):
        raise Dropped(Check.NUMBERS)


def _under(mark: str, *texts: str) -> set[str]:
    """The terms of the stretches that are denied, or over, or in the past."""
    stretches = (stretch.strip() for text in texts for stretch in STRETCH_END.split(fold(text)))
    return _terms(*filter(patterns("claims", mark).search, stretches))


def _terms(*texts: str) -> set[str]:
    """Without a final i, by which the stems of "allergies" and "allergic" differ."""
    return {term.removesuffix("i") for text in texts for term in terms(fold(text))}


def _bare_words(text: str) -> set[str]:
    return {word.partition("'")[0] for word in words(text)}


def _language(text: str) -> tuple[bool, bool]:
    return is_english(text), bool(HAN.search(text))
