"""Earlier conversations, for a request that points back to one."""

from profiles.access.reach import Access
from profiles.language.gist import points_back
from profiles.language.reader import Request
from profiles.language.terms import keywords
from profiles.memory.conversations import RECENT, Line, lines_of

MOST_LINES = 2
LIKELY = 0.5


def earlier_lines(access: Access, query: str, request: Request, *, scene: str | None, conversation: str) -> list[Line]:
    """Those that share most words with it, or else the latest on its topic."""
    if not points_back(query):
        return []
    lines = [
        line
        for line in lines_of(access, limit=RECENT)
        if line.lookup != conversation and line.talk.scene in (None, scene)
    ]
    shared = {line.id: len(keywords(line.text) & request.keywords) for line in lines}
    by_words = sorted((line for line in lines if shared[line.id]), key=lambda line: -shared[line.id])
    by_topic = [line for line in lines if any(request.topics.get(ask.topic, 0) >= LIKELY for ask in line.talk.asks)]
    return by_words[:MOST_LINES] or by_topic[:1]
