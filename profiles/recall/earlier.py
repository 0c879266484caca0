"""What else is told of earlier conversations: their titles, and what the person keeps coming back to."""

from profiles.index.notes import OpenNote
from profiles.language.labels import Aim
from profiles.language.terms import keywords
from profiles.memory.reading.conversations import in_focus
from profiles.memory.writing.lines import RECENT, Line, recent
from profiles.recall.situation import Situation

MOST_LINES = 2
LIKELY = 0.5
MOST_READ = 30


def earlier_lines(situation: Situation) -> list[Line]:
    """For a question about the past: those that share most words with it, or else the latest on its topic."""
    if situation.aim != Aim.PAST:
        return []
    request = situation.request
    lines = [
        line
        for line in recent(situation.access.profile, RECENT, with_words=True)
        if line.lookup != situation.conversation
        and situation.shares_scene(line.talk.scene)
        and situation.gate.admits(line)
    ]
    shared = {line.id: len(keywords(line.text) & request.keywords) for line in lines}
    by_words = sorted((line for line in lines if shared[line.id]), key=lambda line: -shared[line.id])
    by_topic = [line for line in lines if any(request.topics.get(ask.topic, 0) >= LIKELY for ask in line.talk.asks)]
    return by_words[:MOST_LINES] or by_topic[:1]


def focus_for(situation: Situation) -> dict[str, OpenNote]:
    """The words of this week's focus that lie in the request's topic, each with the latest note that has it."""
    topics = {topic for topic, chance in situation.request.topics.items() if chance >= LIKELY}
    on_topic = [
        note
        for note in situation.notebook.latest(RECENT)
        if not (topics.isdisjoint(note.facets) or note.sensitive)
        and note.conversation != situation.conversation
        and situation.shares_scene(note.scene)
    ]
    return {word: notes[-1] for word, notes in in_focus(filter(situation.gate.admits, on_topic[-MOST_READ:])).items()}
