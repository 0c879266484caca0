"""Learn many people's past conversations from one JSON Lines file."""

from collections import Counter
from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _
from pydantic import field_validator

from profiles.access.reach import as_agent
from profiles.errors import Refusal
from profiles.models import Agent
from profiles.transfer.archives import Opener
from profiles.transfer.faults import at
from profiles.transfer.fields import LocalMoment, Name, Part, Record, UserId, text_of
from profiles.transfer.importing import keep
from profiles.transfer.items import Chat, Said, persons_turns
from profiles.transfer.records import records
from profiles.transfer.surveying import Choice
from profiles.transfer.unpacking import decoded


class Message(Record):
    role: str
    content: str | list[Part] | None = None

    @property
    def text(self) -> str:
        return self.content if isinstance(self.content, str) else text_of(self.content)


class HistoryRow(Record):
    user: UserId
    messages: list[Message]
    conversation_id: UserId = ""
    scene: Name | None = None
    occurred_at: LocalMoment | None = None

    @field_validator("user")
    @classmethod
    def _is_reachable(cls, user: str) -> str:
        if user in ("", "me") or "/" in user:
            raise ValueError(_("Must be the operator's id for a person, with no /."))
        return user


def backfill(agent: Agent, opener: Opener, progress: Callable[[int, int], object]) -> Counter[str]:
    """Checks every line first. Run again, it passes over the conversations that it has learnt."""
    total, counts = sum(1 for _line in _lines(opener)), Counter[str]()
    for done, line in enumerate(_lines(opener), 1):
        turns = persons_turns((message.role, Said(message.text, line.occurred_at)) for message in line.messages)
        try:
            chat = Chat(line.conversation_id, "", turns, line.scene)
            counts += keep(as_agent(agent, line.user).for_writing(), chat, Choice()).counts
        except Refusal:  # this person was erased, has revoked the agent, or has paused learning
            counts["refused"] += 1
        progress(done, total)
    return counts


def _lines(opener: Opener) -> Iterator[HistoryRow]:
    for place, record in records(decoded(opener())):
        with at(place):
            yield HistoryRow.model_validate(record)
