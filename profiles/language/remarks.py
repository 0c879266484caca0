"""Find what is worth a note: in a person's turn, beside its lasting statements, and in the assistant's reply."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from profiles.language.clauses import SENTENCE, Passage, split
from profiles.language.encoding.encoder import Vectors
from profiles.language.features import text_features
from profiles.language.heads import head
from profiles.language.labels import Remark
from profiles.language.patterns import patterns
from profiles.language.rarity import COMMON, share_of
from profiles.language.reading import ANSWER_JOINT
from profiles.language.secrets import MARKER
from profiles.language.spans import Place, covered
from profiles.language.terms import keywords
from profiles.language.text import fold
from profiles.language.voice import without_markup

EMPHASIS = re.compile(r"\*\*|`(?!``)")
GAP = " … "
NOTE_BYTES, LONGEST_SENTENCE, LONGEST_JOINT = 280, 400, 12
MOST_REMARKS, MOST_ADVICE = 8, 4
SHORT_ANSWER, LONGEST_QUESTION = 5, 120
"""In keywords, and in bytes."""
SURE_CHATTER, LIKELY_ADVICE = 0.7, 0.6


def remarks_in(passage: Passage, *, remembered: Iterable[Place], not_theirs: list[Place], after: str = "") -> list[str]:
    """The person's own words, without small talk. Of a long turn, those at its two ends.

    A short answer comes with the question that the assistant's turn, which it is `after`, ended on.
    """
    if 2 * covered(" " * passage.end, not_theirs, "x").count("x") > passage.end - passage.start:
        not_theirs = [(min(not_theirs)[0], max(end for _, end in not_theirs))]
    prose = covered(passage.prose[: passage.end], (_with_joint(passage.prose, *each) for each in remembered), "\n")
    own = [
        sentence
        for sentence in _sentences(prose, passage.start)
        if not any(start < sentence.end() and sentence.start() < end for start, end in not_theirs)
    ]
    question = _closing_question(after) if own and _is_short_answer(own[0], passage) else ""
    kept = [each for each in own if not _is_chatter(each[0]) or (question and each is own[0])]
    notes = [*_joined(passage.prose, kept)]
    notes[:1] = [f"{question}{ANSWER_JOINT}{notes[0]}"] if question else notes[:1]
    notes = [note for note in notes if _says_enough(keywords(note))]
    return notes if len(notes) <= MOST_REMARKS else notes[: MOST_REMARKS // 2] + notes[-MOST_REMARKS // 2 :]


def advice_in(reply: str) -> list[str]:
    """The sentences that most surely name something to choose or to do."""
    prose = EMPHASIS.sub("", without_markup(reply))
    chances = {each: _chances(each[0]) for each in _sentences(prose) if each[0][-1] not in "?？:："}
    shares = {each: of[Remark.ADVICE] / (of[Remark.ADVICE] + of[Remark.TALK]) for each, of in chances.items()}
    surest = sorted((each for each in shares if shares[each] >= LIKELY_ADVICE), key=shares.__getitem__)[-MOST_ADVICE:]
    return [*_joined(prose, sorted(surest, key=re.Match.start))]


def _with_joint(prose: str, start: int, end: int) -> Place:
    """Takes in an "and" before the place, on which a note would otherwise end."""
    reach = max(start - LONGEST_JOINT, 0)
    joint = patterns("grammar", "dangling").search(fold(prose[reach:start]).rstrip())
    return reach + joint.start() if joint else start, end


def _is_chatter(sentence: str) -> bool:
    return _chances(sentence)[Remark.CHATTER] >= SURE_CHATTER and not any(map(str.isdigit, sentence))


def _is_short_answer(sentence: re.Match[str], passage: Passage) -> bool:
    first, found = passage.clauses[0], keywords(sentence[0])
    is_telling = not _is_chatter(sentence[0]) or all(share_of(word) < COMMON for word in found)
    return sentence.start() == first.start and not first.is_question and len(found) <= SHORT_ANSWER and is_telling


def _closing_question(reply: str) -> str:
    last = [*SENTENCE.finditer(reply)][-1:]
    is_question = last and any(clause.is_question for clause in split(last[0][0]).clauses)
    return (
        last[0][0] if is_question and len(last[0][0].encode()) <= LONGEST_QUESTION and MARKER[1:] not in reply else ""
    )


def _says_enough(words: frozenset[str]) -> bool:
    return len(words) > 1 or any(share_of(word) < COMMON for word in words)


def _sentences(prose: str, start: int = 0) -> Iterator[re.Match[str]]:
    """The words around a secret are about the secret."""
    return (each for each in SENTENCE.finditer(prose, start) if MARKER[1:] not in each[0] and keywords(each[0]))


def _chances(sentence: str) -> dict[str, float]:
    return head("remark").chances(Vectors(), text_features(sentence))


def _joined(prose: str, sentences: list[re.Match[str]]) -> Iterator[str]:
    note, end = "", 0
    for sentence in sentences:
        for words in textwrap.wrap(" ".join(sentence[0].split()), LONGEST_SENTENCE):
            if note and len(f"{note}{words}".encode()) > NOTE_BYTES:
                yield note
                note = ""
            between = prose[end : sentence.start()]
            note += (GAP if any(map(str.isalnum, between)) else " " * bool(between)) * bool(note) + words
            end = sentence.end()
    if note:
        yield note
