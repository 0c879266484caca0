"""Mark a turn with the network: its statements, what each leans on and says, and what is not the person's own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from profiles.language.clauses import SENTENCE
from profiles.language.encoding.store import reader_version
from profiles.language.heads import likeliest
from profiles.language.keys import KNOWN_KEYS, Setting
from profiles.language.labels import FLAGS, Section
from profiles.language.network import Chances, Encoded, Network
from profiles.language.outputs import PART_TAGS, YES, Lean, Tag
from profiles.language.patterns import named_patterns, patterns
from profiles.language.reading import ANSWER_JOINT, REFERENT_JOINT, Reading, Subject
from profiles.language.rules import Rule, spoken_rule
from profiles.language.spans import EDGE_MARKS, likeliest_run, runs, statements_in, whole_words
from profiles.language.terms import keywords
from profiles.language.text import fold
from profiles.language.windows import Earlier, Segment
from profiles.tuning import Tuning

LONGEST_LEANT_ON = 240
KEY_CHANCE = 0.6
SURE_CHANCE = 0.85
LEAST_POINTER = 0.15
LEAST_PART, SURE_PART = 0.25, 0.6
LEAST_RULE, LEAST_HALF = 0.3, 0.02
FLAG_CHANCES = {"fix": 0.3}
NEAR = 2
"""Tokens: a comma, or a comma and a space."""
REST_OF_CLAUSE = re.compile(r"(?: [\w'’-]+){1,8}")
NEXT_CLAUSE_BEGUN = re.compile(r"，\w{1,2}$")
QUESTION_END = re.compile(r" ?[?？]")


@dataclass(frozen=True)
class Marked:
    """One statement."""

    start: int
    end: int
    text: str
    """With what it leans on."""
    section: Section
    reading: Reading
    rule: Rule | None
    leans_back: bool
    """On an earlier turn."""


class Marking:
    def __init__(
        self, network: Network, encoded: Encoded, before: Sequence[Earlier], text: str, tuning: Tuning
    ) -> None:
        self._network, self._encoded, self._tuning = network, encoded, tuning
        self._turns = [*(earlier.text for earlier in before), text]
        self._has_question = any(earlier.role == "assistant" for earlier in before)
        self._tags = network.tags(encoded)[encoded.first :]
        self._parts = network.parts(encoded)

    def spans(self) -> list[range]:
        """The tokens of each statement."""
        found = statements_in(self._tags, self._tuning.lasting_chance)
        return [range(span.start + self._encoded.first, span.stop + self._encoded.first) for span in found]

    def statements(self) -> list[Marked]:
        """An answer in several pieces is one statement, unless they give different attributes."""
        found: list[tuple[range, Marked]] = []
        for span in self.spans():
            if not (marked := self.statement(span)):
                continue
            if found and _are_one_answer(found[-1][1], marked) and span.start - found[-1][0].stop <= NEAR:
                span = range(found.pop()[0].start, span.stop)
                marked = self.statement(span) or marked
            found.append((span, marked))
        return [marked for _, marked in found]

    def whole(self) -> range:
        """All of the turn's tokens, but a closing full stop."""
        tokens, first = self._encoded.tokens, self._encoded.first
        has_stop = len(tokens) - first > 1 and self._turns[-1][tokens[-1].start : tokens[-1].end] in ".。!！"
        return range(first, len(tokens) - has_stop)

    def places(self, tag: Tag) -> list[tuple[int, int]]:
        """Where in the turn's text this tag holds."""
        tokens = self._encoded.tokens[self._encoded.first :]
        return [(tokens[run[0]].start, tokens[run[-1]].end) for run in runs(self._tags[:, tag] >= 0.5)]

    def statement(self, span: range, *, may_lean: bool = True) -> Marked | None:
        """None if it cannot be understood alone, and what it leans on is not to be found."""
        chances = self._network.choices(self._encoded, span)
        start, end = self._place(span)
        if dangling := patterns("grammar", "dangling").search(fold(self._turns[-1][start:end])):
            end = start + dangling.start()
        elif patterns("grammar", "unfinished").search(fold(self._turns[-1][start:end])):
            end = rest.end() if (rest := REST_OF_CLAUSE.match(self._turns[-1], end)) else end
        elif (begun := NEXT_CLAUSE_BEGUN.search(self._turns[-1], start, end)) and self._turns[-1][end:][:1].isalpha():
            end = begun.start()
        text = own = self._turns[-1][start:end]
        leant_on = []
        for group, lean, joint in (("answers", Lean.QUESTION, ANSWER_JOINT), ("refers", Lean.REFERENT, REFERENT_JOINT)):
            if may_lean and chances[group][YES] >= 0.5 and (lean == Lean.REFERENT or self._has_question):
                if not (run := self._leant_on(span, lean)) or (lean == Lean.QUESTION and self._is_scrap(run)):
                    return None
                leant_on.append(run)
                text = self._words(run, is_question=lean == Lean.QUESTION)[-LONGEST_LEANT_ON:] + joint + text
        stretches = [span, *leant_on]
        reading = self._reading(chances, stretches, own if leant_on else "")
        leans_back = any(self._encoded.tokens[run[0]].turn < len(self._turns) - 1 for run in leant_on)
        section = Section(likeliest(chances["section"]))
        is_rule = chances["attribute"]["rule"] >= LEAST_RULE
        # A wish that has lost its condition would hold for every request.
        has_condition = section == Section.STYLE and self._part("if", [span])
        rule = self._rule(stretches, text) if is_rule or has_condition else None
        rule = rule if is_rule or (rule and rule.is_conditional) else None
        if reading.attribute == "taboo" and "not" not in reading.flags:
            rule = Rule(text, is_taboo=True)
        return Marked(start, end, text, section, reading, rule, leans_back)

    def _leant_on(self, span: range, lean: Lean) -> range | None:
        tokens = self._encoded.tokens[: span.start]
        is_word = [
            token.turn >= 0 and (lean == Lean.REFERENT or token.segment == Segment.ASSISTANT) for token in tokens
        ]
        chances = self._network.leans(self._encoded, span)[: span.start, lean] * is_word
        if chances.max() < LEAST_POINTER:
            return None
        run = likeliest_run(chances, tokens)
        # A name beside a role belongs to it: "Ivo, my brother".
        for name in runs(self._parts[: span.start, PART_TAGS.index("n")] >= 0.5) if lean == Lean.REFERENT else ():
            is_beside = max(name.start - run.stop, run.start - name.stop) <= NEAR
            if is_beside and {tokens[name[0]].turn, tokens[name[-1]].turn} == {tokens[run[0]].turn}:
                run = range(min(name.start, run.start), max(name.stop, run.stop))
        return run

    def _is_scrap(self, question: range) -> bool:
        """A few words out of a sentence that asks nothing."""
        turn, (start, end) = self._turns[self._encoded.tokens[question[0]].turn], self._place(question)
        sentence = next((each for each in SENTENCE.finditer(turn) if each.end() >= end), None)
        return bool(sentence and sentence[0][-1] not in "?？" and 2 * (end - start) < len(sentence[0]))

    def _reading(self, chances: Chances, stretches: list[range], own_words: str) -> Reading:
        attribute, role = likeliest(chances["attribute"]), likeliest(chances["role"])
        of, value = self._part("of", stretches), self._part("value", stretches)
        kind = of if role in ("pet", "relative") else ""
        subject = Subject("" if role == "someone" else role, self._part("n", stretches), kind)
        whose = 1 - chances["role"][""] if role else chances["role"][""]
        is_sensitive = 1 - chances["sensitivity"].pop("") >= self._tuning.sensitive_chance
        settings = () if role else tuple(self._settings(chances, value, stretches))
        refuses = chances["refuses"][YES] >= 0.5
        return Reading(
            version=reader_version(),
            subject=subject if role else None,
            attribute=attribute,
            is_sure=chances["attribute"][attribute] * whose >= SURE_CHANCE,
            value=value,
            of="" if kind else of,
            rejected=self._part("x", stretches),
            flags=tuple(flag for flag in FLAGS if chances[flag][YES] >= FLAG_CHANCES.get(flag, 0.5)),
            sensitivity=likeliest(chances["sensitivity"]) if is_sensitive else "",
            chooses=() if refuses else settings,
            refuses=settings if refuses else (),
            own_words=own_words,
            lacks_referent=not own_words and max(chances["answers"][YES], chances["refers"][YES]) >= 0.5,
            lasts=self._part("for", stretches[:1], SURE_PART),
        )

    def _settings(self, chances: Chances, value: str, stretches: list[range]) -> Iterator[Setting]:
        for name, key in KNOWN_KEYS.items():
            if 1 - chances[name].pop("") >= KEY_CHANCE:
                chosen = likeliest(chances[name])
                if not key.values:
                    rejected = self._part("x", stretches)
                    said = [value, *(self._words(each).replace(rejected, "") for each in stretches)]
                    chosen = next(filter(None, (_value_in(fold(words), name) for words in said)), "")
                if chosen:
                    yield Setting.named(name, chosen)

    def _rule(self, stretches: list[range], text: str) -> Rule | None:
        """Once it is known to be a rule, a faint half is enough. With no instruction marked, that is the rest."""
        condition = self._part("if", stretches) or self._part("if", stretches, LEAST_HALF)
        if not condition or condition not in text:
            return None
        before, _, after = text.partition(condition)
        instruction = self._part("do", stretches)
        if not instruction or instruction in condition or text.find(instruction) < len(before):
            rest = after if keywords(after) else before
            instruction = patterns("talk", "joint").remove(rest, "").strip(EDGE_MARKS) or instruction
        if not instruction:
            return None
        # An instruction that had lost its "never" would say the opposite.
        left_out = text.replace(instruction, " ").replace(condition, " ")
        return spoken_rule(condition, text if patterns("claims", "negation").search(fold(left_out)) else instruction)

    def _part(self, name: str, stretches: list[range], least: float = LEAST_PART) -> str:
        """In the statement itself if it has one. Half of a rule is taken from its first word to its last."""
        for stretch in stretches:
            chances = self._parts[stretch.start : stretch.stop, PART_TAGS.index(name)]
            if found := [*runs(chances >= least)]:
                surest = max(found, key=lambda run: chances[run.start : run.stop].sum())
                run = range(found[0].start, found[-1].stop) if name in ("if", "do") else surest
                return self._words(stretch[run.start : run.stop])
        return ""

    def _place(self, span: range) -> tuple[int, int]:
        first, last = self._encoded.tokens[span[0]], self._encoded.tokens[span[-1]]
        return whole_words(self._turns[first.turn], first.start, last.end)

    def _words(self, span: range, *, is_question: bool = False) -> str:
        turn, (start, end) = self._turns[self._encoded.tokens[span[0]].turn], self._place(span)
        if is_question and (mark := QUESTION_END.match(turn, end)):
            end = mark.end()
        return " ".join(turn[start:end].split())


def _are_one_answer(one: Marked, other: Marked) -> bool:
    questions = {each.text.removesuffix(each.reading.own_words) for each in (one, other)}
    attributes = {each.reading.attribute for each in (one, other)} - {""}
    has_keys = one.reading.chooses or other.reading.chooses
    return len(questions) == 1 and questions.pop().endswith(ANSWER_JOINT) and len(attributes) <= 1 and not has_keys


def _value_in(folded: str, key: str) -> str:
    """A language or a number."""
    is_language = key.startswith("language/")
    if not is_language and (digits := re.search(r"(?<!\d)[1-9]\d{0,3}(?!\d)", folded, re.ASCII)):
        return digits[0]
    names = named_patterns("keys", "languages" if is_language else "numbers")
    return next((value for value, words in names if words.search(folded)), "")
