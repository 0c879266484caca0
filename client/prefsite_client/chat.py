"""Recall before a reply and learn after it, without ever failing the chat. Every adapter is built on this."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field
from functools import cache, partial
from typing import Any

from anyio import to_thread

from prefsite_client.calls import path_of
from prefsite_client.client import AsyncPrefsite, Prefsite
from prefsite_client.errors import PrefsiteError
from prefsite_client.turns import Turn, has_user, turns_in

TIMEOUT = 5
TURNS_TO_RECALL_BY = 10
MOST_MESSAGES = 1000
"""The server's limit for a conversation."""

logger = logging.getLogger("prefsite_client")


def _default_client() -> Prefsite:
    return _shared_client(os.environ.get("PREFSITE_URL"), os.environ.get("PREFSITE_TOKEN"))


@cache
def _shared_client(url: str | None, token: str | None) -> Prefsite:
    """One pool of connections for all chats. It is sync, so that it belongs to no event loop."""
    return Prefsite(url, token, timeout=TIMEOUT, retries=1)


@dataclass
class ChatMemory:
    """One person's memory in a chat. A call that fails is logged as a warning, and the chat goes on without it."""

    user: str
    _: KW_ONLY
    client: Prefsite | AsyncPrefsite = field(default_factory=_default_client)
    conversation_id: str | None = None
    """Never made up here: under a new id, a resent history would be learnt again, even what was said in a pause."""
    speaker: str | None = None
    scene: str | None = None
    metadata: Mapping[str, Any] | None = None
    include_profile: bool | None = None
    max_tokens: int | None = None
    _asked: list[Turn] = field(default_factory=list, init=False, repr=False)

    def __post_init__(self) -> None:
        path_of(self.user)  # a bad id fails here, and not in the middle of a chat

    def recall(self, messages: Iterable[object]) -> str:
        """The text for the system prompt. It is empty if nothing applies, or if the call failed."""
        with _going_on("recall"):
            return str(self._now(self._recalling(messages))["prompt"])
        return ""

    async def arecall(self, messages: Iterable[object]) -> str:
        with _going_on("recall"):
            return str((await self._awaited(self._recalling(messages)))["prompt"])
        return ""

    def learn(self, messages: Iterable[object]) -> None:
        with _going_on("learn"):
            if call := self._learning(messages):
                self._now(call)

    async def alearn(self, messages: Iterable[object]) -> None:
        with _going_on("learn"):
            if call := self._learning(messages):
                await self._awaited(call)

    def _recalling(self, messages: Iterable[object]) -> Callable[[], Any]:
        # Where the model's provider keeps the history, the step after a tool holds no request. The last one stands.
        turns = turns_in(messages)[-TURNS_TO_RECALL_BY:]
        self._asked = asked = turns if has_user(turns) else self._asked
        return partial(
            self.client.recall,
            self.user,
            [{"role": turn["role"], "content": turn["content"]} for turn in asked],
            conversation_id=self.conversation_id,
            scene=self.scene,
            include_profile=self.include_profile,
            max_tokens=self.max_tokens,
        )

    def _learning(self, messages: Iterable[object]) -> Callable[[], Any] | None:
        if not has_user(turns := turns_in(messages)):
            return None
        return partial(
            self.client.learn,
            self.user,
            turns[:1] + turns[1:][1 - MOST_MESSAGES :],  # the first turn is where a role-play is set up
            conversation_id=self.conversation_id,
            speaker=self.speaker,
            scene=self.scene,
            metadata=self.metadata,
        )

    def _now(self, call: Callable[[], Any]) -> Any:
        if isinstance(self.client, AsyncPrefsite):
            raise TypeError("A chat that is not async needs a Prefsite, and not an AsyncPrefsite.")
        return call()

    async def _awaited(self, call: Callable[[], Any]) -> Any:
        return await (call() if isinstance(self.client, AsyncPrefsite) else to_thread.run_sync(call))


def memory_of(person: str | ChatMemory) -> ChatMemory:
    return person if isinstance(person, ChatMemory) else ChatMemory(person)


def with_recalled(system: str | Iterable[Any] | None, recalled: str) -> Any:
    """A system prompt, as text or as parts, with what was recalled. That goes last, so that the rest can be cached."""
    if not system:
        return recalled
    return f"{system}\n\n{recalled}" if isinstance(system, str) else [*system, {"type": "text", "text": recalled}]


@contextmanager
def _going_on(action: str) -> Iterator[None]:
    try:
        yield
    except PrefsiteError as error:
        # Without the error's message, which may quote the person.
        cause = f"HTTP {error.status}" if error.status else type(error.__cause__).__name__
        logger.warning("Prefsite could not %s (%s). The chat goes on without it.", action, cause)
