"""Find where a turn tells of a change. It may teach nothing lasting, and still end a memory: "Mochi died"."""

from collections.abc import Callable
from dataclasses import replace

from profiles.conf import judge, reader, tuning
from profiles.index.cache import Index
from profiles.index.opened import OpenMemory, SaidIn
from profiles.language.clauses import Clause, Passage
from profiles.language.reader import Heard, Statement
from profiles.language.secrets import MARKER
from profiles.language.text import words
from profiles.memory.writing.drafting import scenes_for
from profiles.memory.writing.judging import MOST_STANDING, nearest

LONGEST_NEWS = 300
"""Of a longer turn only the opening is judged, besides its statements."""
FEWEST_WORDS = 2


def with_news(
    index: Index,
    passage: Passage,
    heard: Heard,
    drafts: list[OpenMemory],
    *,
    scene: str | None,
    draft: Callable[[Statement], OpenMemory],
) -> list[OpenMemory]:
    """The turn's drafts, one of which carries the turn to the judge. It is a new one if none tells the news."""
    clauses = _own_clauses(passage, heard)
    places = [each.place or (0, 0) for each in heard.statements]
    turn = passage.prose[clauses[0].start : clauses[-1].end + 1].strip() if clauses else ""
    leans = any(each.reading.own_words for each in heard.statements)
    unread = len(words(turn)) - sum(len(words(passage.prose[slice(*place)])) for place in places)
    if not index.current_count or MARKER in turn or leans or unread < FEWEST_WORDS:
        return drafts
    held = nearest(index, turn, reader().encoders.statements([turn])[0])
    held = [old for old in held if old.content.scenes == scenes_for(old.content, scene)][:MOST_STANDING]
    chances = {old: chance for old in held if (chance := judge().weigh(old.text, turn).ends) >= tuning().doubt_chance}
    said_in = SaidIn(turn, frozenset(old.id for old in chances))
    if not chances:
        is_alone = len(drafts) == 1 and drafts[0].evidence[0].quote in turn
        return [replace(drafts[0], said_in=said_in)] if is_alone else drafts
    ended = max(chances, key=chances.__getitem__)

    def tells(text: str) -> float:
        return judge().weigh(ended.text, text).ends

    teller = max(drafts, key=lambda new: tells(new.text), default=None)
    others = [each.text for each in clauses if not any(_overlap(each, place) for place in places)]
    remark = max((text for text in others if len(words(text)) >= FEWEST_WORDS), key=tells, default=turn)
    if teller and (
        remark == turn or tells(teller.text) >= tuning().doubt_chance or tells(remark) < tuning().doubt_chance
    ):
        return [replace(new, said_in=said_in) if new is teller else new for new in drafts]
    remark = remark if tells(remark) >= tuning().doubt_chance else _without_closing_questions(passage, clauses)
    start = passage.prose.index(remark)
    new = draft(replace(reader().statement(remark), setting=None, rule=None, place=(start, start + len(remark))))
    return [*drafts, replace(new.saying(scenes=ended.content.scenes), said_in=replace(said_in, is_only_news=True))]


def _own_clauses(passage: Passage, heard: Heard) -> list[Clause]:
    """The first unbroken stretch of the person's own words."""
    found: list[Clause] = []
    for clause in () if heard.to_forget or passage.start else passage.clauses:
        if any(_overlap(clause, place) for place in heard.not_theirs):
            if found:
                break
        elif clause.end - (found or [clause])[0].start > LONGEST_NEWS:
            break
        else:
            found.append(clause)
    return found


def _without_closing_questions(passage: Passage, clauses: list[Clause]) -> str:
    last = next((clause for clause in reversed(clauses) if not clause.is_question), clauses[-1])
    return passage.prose[clauses[0].start : last.end]


def _overlap(clause: Clause, place: tuple[int, int]) -> bool:
    return clause.start < place[1] and place[0] < clause.end
