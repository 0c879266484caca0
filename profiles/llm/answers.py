"""Whether a turn opens by answering the assistant's question. Only then may a claim take words from that question."""

import re
from dataclasses import dataclass

from profiles.language.clauses import SENTENCE_END, Clause, split
from profiles.language.patterns import patterns
from profiles.language.reading import ANSWER_JOINT
from profiles.language.secrets import MARKER
from profiles.language.terms import terms
from profiles.language.text import HAN, fold

LONGEST_ANSWER = 80
YES = re.compile(r"(?:yes|yeah|yep|yup|correct|i (?:am|do|have)|是的?|对的?|嗯+|有的?|没错)(?:[ ,]+|$)")
NO = re.compile(r"(?:no|nope|nah|none|never|i'm not|i (?:don't|haven't)|不是?的?|没有?)(?:[ ,]+|$)")
OPEN = re.compile(r"\b(?:what|which|who|where|when|how|any)\b|什么|啥|哪|几|多[少大久]|谁|有没有")
CHOICE = re.compile(r"\bor\b|还是")
EXAMPLES = re.compile(r"(?<!you)(?<!you'd) (?:like|such as) .*|比如.*", re.IGNORECASE)
YES_OR_NO = re.compile(rf"({HAN.pattern})[不没](?=\1)")
YOU = re.compile(r"\b(?:you(?:'re| are)|your|you)\b|[你您]", re.IGNORECASE | re.ASCII)
ME = {"you're": "I am", "you are": "I am", "your": "my", "you": "I", "你": "我", "您": "我"}


@dataclass(frozen=True)
class Answer:
    question: str
    words: str
    """The first sentence of the person's turn."""
    end: int
    """Of that sentence in the turn."""
    statement: str
    """The two together, in the person's voice."""
    asked: str
    """The part of the question that it answers."""
    given: str
    """What it adds to the question. Empty for a yes or a no."""

    @property
    def quote(self) -> str:
        return f"{self.question}{ANSWER_JOINT}{self.words}"

    def holds(self, clause: Clause) -> bool:
        return clause.end <= self.end


def answer_to(assistants_turn: str, turn: str) -> Answer | None:
    """Only the last question counts, and only its last clause: "As a diabetic, do you cook?" asks nothing of health."""
    questions = [clause for clause in split(assistants_turn).clauses if _has_question_mark(assistants_turn, clause)]
    opening = _first_sentence(turn)
    if not (questions and opening) or MARKER in turn or any(clause.is_question for clause in opening):
        return None
    question, end = assistants_turn[questions[-1].start : questions[-1].end + 1], opening[-1].end
    words, asked = turn[opening[0].start : end], YES_OR_NO.sub("", EXAMPLES.sub("", questions[-1].text))
    is_open, is_choice = OPEN.search(fold(question)), CHOICE.search(fold(asked))
    given, statement = _after(YES, fold(words)), as_their_own(asked)
    if not given or not _after(NO, fold(words)):
        # "Yes" settles neither "Tea or coffee?" nor "Don't you drive?".
        if is_choice or _is_negated(asked) or not (is_open or YOU.search(asked)):
            return None
        denial = "" if not given else "不" if HAN.search(asked) else "not "
        return Answer(question, words, end, denial + statement, asked, given="")
    is_fragment = len(given) <= LONGEST_ANSWER and not patterns("grammar", "first_person").search(given)
    picks_one = is_choice and set(terms(given)) & set(terms(fold(asked)))
    if not (is_open and is_fragment) or picks_one or _is_negated(given):
        return None
    return Answer(question, words, end, f"{statement} {words[-len(given) :].replace(',', ' ')}", asked, given)


def as_their_own(assistants_words: str) -> str:
    return YOU.sub(lambda found: ME[found[0].lower()], assistants_words)


def _has_question_mark(text: str, clause: Clause) -> bool:
    return text.startswith(("?", "？"), clause.end)


def _first_sentence(turn: str) -> list[Clause]:
    clauses = split(turn).clauses
    last = next((place for place, clause in enumerate(clauses) if SENTENCE_END.match(turn, clause.end)), len(clauses))
    return clauses[: last + 1]


def _after(verdict: re.Pattern[str], folded: str) -> str:
    while found := verdict.match(folded):
        folded = folded[found.end() :]
    return folded


def _is_negated(text: str) -> bool:
    """A dislike is asked about as plainly as a liking."""
    return any(
        not re.search("hate|dislike|讨厌", each[0]) for each in patterns("claims", "negation").finditer(fold(text))
    )
