"""Rank notes, and for a question about the past the memories with them, by meaning, keyword and time.

There is no reranker. `cross-encoder/ms-marco-MiniLM-L6-v2` in int8 takes 7 ms a pair. On LoCoMo it answered half a
point more with the best 20, and two points more with the best 40, which would make such a question 18 times slower.
"""

import math
import re
from collections.abc import Collection, Mapping
from datetime import date, timedelta
from functools import partial

import numpy as np
from django.utils import timezone

from profiles.conf import tuning
from profiles.index.notes import OpenNote, unpack
from profiles.index.opened import OpenMemory
from profiles.language.dates import pinned_day, undated
from profiles.language.labels import Aim
from profiles.language.patterns import patterns
from profiles.language.periods import Days, Landmark, landmark_in, means_last_time, periods_in
from profiles.language.reader import Request
from profiles.language.terms import keywords
from profiles.language.text import fold, wording
from profiles.memory.privacy.consent import may_see_note, shown
from profiles.models import Status
from profiles.recall.situation import LONG_REQUEST, Situation

Said = OpenMemory | OpenNote

SHORTLIST, BRIEF_SHORTLIST = 150, 24
MOST_RECOLLECTED = 60
KEYWORD_WEIGHT, NEIGHBOUR_WEIGHT, REPLY_WEIGHT = 0.45, 0.25, 0.8
IN_PERIOD, OUT_OF_PERIOD = 0.15, -0.25
SPREAD, SENSITIVE_SPREAD = 0.9, 0.3
"""What scores this much under the best is left out."""
ASSISTANTS_HANDICAP = 0.1
"""Unless the question speaks of "you"."""
QUESTION = re.compile(r"[^?？]+[?？]")
LEVELLING = 0.5
LEEWAY, SHORT_SHARE = 0.6, 0.5
"""How far a request's chance of being about the past lowers the match that it needs, and a short one's floor."""
LONGEST_QUESTION, MOST_QUESTIONS = 600, 3
LANDMARK_DAYS = timedelta(days=365)


def recall_past(situation: Situation) -> list[Said]:
    """For a question about the past. Best first, and as many as may be of use."""
    query = situation.query[:LONGEST_QUESTION]
    periods, landmark = periods_in(query, timezone.now().date()), landmark_in(query)
    questions = [each for each in QUESTION.findall(query) if keywords(each)][:MOST_QUESTIONS]
    scores: dict[Said, float] = {}
    for request in map(situation.read, questions) if len(questions) > 1 else [situation.request]:
        found = _note_scores(situation, request, SHORTLIST, periods) | _memory_scores(situation, request)
        # The answer to each question comes nearer the others', however loosely it fits.
        lift = max(1 - max(found.values(), default=0), 0) * (len(questions) > 1) * LEVELLING
        scores |= {said: max(score + lift, scores.get(said, score)) for said, score in found.items()}
    for said in scores if periods else ():
        scores[said] += IN_PERIOD if _lies_in(said, periods) else OUT_OF_PERIOD
    if landmark:
        _weigh_by(landmark, situation, scores)
    floor = tuning().recollection_floor
    if means_last_time(query):
        # With no subject that anything is close to, the whole of that conversation is what is asked for.
        least = floor * (max(scores.values(), default=0) < tuning().note_floor)
        scores |= {note: max(scores.get(note, 0) + IN_PERIOD, least) for note in _last_conversation(situation)}
    elif len(query.encode()) <= LONG_REQUEST:
        floor *= SHORT_SHARE
    best = max(scores.values(), default=0)
    if best < _needed(situation):
        return []
    wanted = {
        said: score for said, score in scores.items() if score >= best - SENSITIVE_SPREAD or not _is_sensitive(said)
    }
    return _best(situation, wanted, max(floor, best - SPREAD), MOST_RECOLLECTED)


def relevant_notes(situation: Situation) -> list[OpenNote]:
    """For any other request: the few that are close to it. The agent has its own conversation before it."""
    scores: dict[Said, float] = {}
    for request in situation.requests:
        for note, score in _note_scores(situation, request, BRIEF_SHORTLIST, []).items():
            if isinstance(note, OpenNote) and note.conversation != situation.conversation:
                scores[note] = max(scores.get(note, 0), score - tuning().sensitive_margin * note.sensitive)
    found = _best(situation, scores, tuning().note_floor, BRIEF_SHORTLIST)
    return [note for note in found if isinstance(note, OpenNote)]


def _needed(situation: Situation) -> float:
    """Of the best match. A puzzle can sound like a question about the past, but it is long and has no "I"."""
    is_short = len(situation.query.encode()) <= LONG_REQUEST
    is_personal = patterns("grammar", "first_person").search(fold(situation.query[:LONGEST_QUESTION]))
    if situation.aim == Aim.PAST and (is_short or is_personal):
        return 0
    return tuning().note_floor - (
        LEEWAY * math.sqrt(situation.request.aims[Aim.PAST]) if is_short and is_personal else 0
    )


def _note_scores(situation: Situation, request: Request, size: int, periods: list[Days]) -> dict[Said, float]:
    """A note gains from its neighbours, since a story goes on without naming its subject again."""
    if not len(notebook := situation.notebook):
        return {}
    weights = notebook.weights(request.keywords)
    shortlist = notebook.shortlist(
        request.vectors,
        weights,
        size=size,
        periods=periods,
        kept_since=situation.gate.notes_since,
        may_have=partial(_may_have, situation),
    )
    notes = shortlist.notes
    vectors = unpack(notes)
    multilingual, english = np.einsum("nev,ev->en", vectors, request.vectors.joined().reshape(2, -1))
    own = np.where(english != 0, english, multilingual - tuning().multilingual_offset)
    own += KEYWORD_WEIGHT * np.array([_share(weights, note.keywords) for note in notes])
    before, after = np.roll(own, 1) * shortlist.follows, np.roll(own * shortlist.follows, -1)
    pull = np.array([REPLY_WEIGHT if note.is_assistants else NEIGHBOUR_WEIGHT for note in notes])
    gain = np.maximum(pull * (before - own), NEIGHBOUR_WEIGHT * (after - own)).clip(0)
    if not patterns("grammar", "second_person").search(fold(situation.query[:LONGEST_QUESTION])):
        own -= ASSISTANTS_HANDICAP * np.array([note.is_assistants for note in notes])
    return dict(zip(notes, (own + gain).tolist(), strict=True))


def _memory_scores(situation: Situation, request: Request) -> dict[Said, float]:
    rates, weights = tuning(), situation.notebook.weights(request.keywords)
    signals = situation.index.signals(request.vectors, request.keywords)
    cosines = signals.cosine - rates.multilingual_offset * ~signals.by_english
    cosines -= rates.sensitive_margin * signals.sensitive * (signals.keyword == 0)
    rows = np.argsort(-(cosines + KEYWORD_WEIGHT * signals.keyword))[:SHORTLIST].tolist()
    found = {signals.memories[row]: float(cosines[row]) for row in rows if not signals.memories[row].content.rule}
    return {memory: cosine + KEYWORD_WEIGHT * _share(weights, memory.keywords) for memory, cosine in found.items()}


def _weigh_by(landmark: Landmark, situation: Situation, scores: dict[Said, float]) -> None:
    """If something tells when the event was. What the event replaced is what held before it."""
    request = situation.read(landmark.event)
    events = _note_scores(situation, request, BRIEF_SHORTLIST, []) | _memory_scores(situation, request)
    if not (found := _best(situation, events, tuning().note_floor - IN_PERIOD, 1)):
        return
    day = _days_of(event := found[0])[-1]
    period = (day - LANDMARK_DAYS, day) if landmark.is_before else (day, day + LANDMARK_DAYS)
    for said in scores:
        scores[said] += IN_PERIOD / 2 if _lies_in(said, [period]) else OUT_OF_PERIOD / 2
    if landmark.is_before:
        ended = [
            each for each in situation.index.all() if each.successor_id == event.id and each.status == Status.REPLACED
        ]
        best = max(scores.values(), default=1)
        scores |= dict.fromkeys(shown(situation.access, situation.index, ended), best)


def _last_conversation(situation: Situation) -> list[OpenNote]:
    latest = [
        note
        for note in situation.notebook.latest(SHORTLIST)
        if note.conversation != situation.conversation and _may_have(situation, note)
    ]
    last = max(latest, key=lambda note: note.said_at, default=None)
    return [note for note in latest if last and note.conversation == last.conversation]


def _best(situation: Situation, scores: dict[Said, float], least: float, most: int) -> list[Said]:
    """Each wording once, and not the request's own."""
    found: dict[str, Said] = {}
    asked = wording(situation.query[:LONGEST_QUESTION])
    for said in sorted((each for each in scores if scores[each] >= least), key=scores.__getitem__, reverse=True):
        if isinstance(said, OpenNote):
            if wording(undated(said.text)) != asked and situation.gate.admits(said):
                found.setdefault(said.text, said)
        elif said.status == Status.REPLACED or situation.applies(said):
            found[str(said.id)] = said
        if len(found) == most:
            break
    return [*found.values()]


def _may_have(situation: Situation, note: OpenNote) -> bool:
    return situation.shares_scene(note.scene) and may_see_note(situation.access, note)


def _is_sensitive(said: Said) -> bool:
    return said.sensitive if isinstance(said, OpenNote) else said.content.sensitive


def _share(weights: Mapping[str, float], keywords: Collection[str]) -> float:
    return sum(weight for word, weight in weights.items() if word in keywords)


def _days_of(said: Said) -> list[date]:
    """When it was said, and then the day that it tells of."""
    said_on = said.said_on if isinstance(said, OpenNote) else said.valid_from.date()
    return [said_on, pinned_day(said.text) or said_on]


def _lies_in(said: Said, periods: list[Days]) -> bool:
    return any(first <= day <= last for day in _days_of(said) for first, last in periods)
