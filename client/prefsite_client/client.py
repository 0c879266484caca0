"""The routes of the API, each written once for both clients."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from operator import itemgetter
from types import EllipsisType
from typing import Any, Literal
from uuid import UUID

from prefsite_client import shapes
from prefsite_client.calls import Call, given, path_of
from prefsite_client.sending import AsyncSender, SyncSender, listing, operation

Id = str | UUID
Json = Mapping[str, Any]


class Operations:
    """`user` is the operator's id for the person, or "me" with a personal token."""

    @operation
    def learn(
        self,
        user: str,
        messages: Iterable[object],
        *,
        conversation_id: str | None = None,
        speaker: str | None = None,
        scene: str | None = None,
        metadata: Json | None = None,
        occurred_at: datetime | None = None,
    ) -> Call[shapes.Learnt]:
        """Learn from a conversation, whose messages are dicts or a framework's own objects.

        `speaker` is this person's `name` among the user turns, and `metadata` goes on what is learnt.
        """
        body = given(
            messages=list(messages),
            conversation_id=conversation_id,
            speaker=speaker,
            scene=scene,
            metadata=metadata,
            occurred_at=occurred_at,
        )
        # With no id, the server takes the last turn for the same words said anew.
        return Call("POST", path_of(user, "conversations"), body, is_repeatable=bool(conversation_id))

    @operation
    def recall(
        self,
        user: str,
        query: str | Iterable[object],
        *,
        conversation_id: str | None = None,
        scene: str | None = None,
        intent: str | None = None,
        include_profile: bool | None = None,
        limit: int | None = None,
        max_tokens: int | None = None,
    ) -> Call[shapes.Context]:
        """Get what matters for the reply to a request, or to the last messages. Its `prompt` is for the model."""
        request = {"query": query} if isinstance(query, str) else {"messages": list(query)}
        options = given(
            conversation_id=conversation_id,
            scene=scene,
            intent=intent,
            include_profile=include_profile,
            limit=limit,
            max_tokens=max_tokens,
        )
        return Call("POST", path_of(user, "context"), request | options, is_repeatable=True)

    @operation
    def feedback(
        self, user: str, context_id: Id, *, helpful: bool, memory_ids: list[Id] | None = None
    ) -> Call[list[shapes.Moved]]:
        """Say whether a context helped. Returns the memories whose confidence moved."""
        body = given(context_id=context_id, helpful=helpful, memory_ids=memory_ids)
        return Call("POST", path_of(user, "feedback"), body, result=itemgetter("memories"), is_repeatable=True)

    @operation
    def job(self, user: str, job_id: Id) -> Call[shapes.Job]:
        """Follow the job that learns from a long conversation."""
        return Call("GET", path_of(user, "jobs", job_id))

    @listing
    def conversations(self, user: str) -> Call[list[shapes.Conversation]]:
        """This agent's conversations, newest first, with their notes."""
        return Call("GET", path_of(user, "conversations"))

    @operation
    def delete_conversation(self, user: str, conversation_id: str) -> Call[None]:
        """Delete its notes, transcript and evidence, and each memory that rests on it alone."""
        return Call("DELETE", path_of(user, "conversations", conversation_id))

    @operation
    def remember(
        self,
        user: str,
        text: str,
        *,
        scenes: list[str] | None = None,
        source: Literal["agent", "tool"] | None = None,
        confidence: float | None = None,
        metadata: Json | None = None,
        expires_at: datetime | None = None,
    ) -> Call[shapes.Memory]:
        """Store a text as it is, but for secrets. The person sees it as this agent's note."""
        body = given(
            text=text, scenes=scenes, source=source, confidence=confidence, metadata=metadata, expires_at=expires_at
        )
        return Call("POST", path_of(user, "memories"), body)

    @operation
    def search(
        self,
        user: str,
        query: str | None = None,
        *,
        limit: int | None = None,
        status: str | None = None,
        scene: str | None = None,
        metadata: Json | None = None,
        conversation_id: str | None = None,
        as_of: date | None = None,
    ) -> Call[list[shapes.Match]]:
        """The best matches first, or without a query the newest."""
        body = given(
            query=query,
            limit=limit,
            status=status,
            scene=scene,
            metadata=metadata,
            conversation_id=conversation_id,
            as_of=as_of,
        )
        return Call("POST", path_of(user, "memories", "search"), body, result=itemgetter("results"), is_repeatable=True)

    @listing
    def memories(
        self, user: str, *, status: str | None = None, kind: str | None = None, section: str | None = None
    ) -> Call[list[shapes.Memory]]:
        """The active memories, or those of another `status`, or of "all"."""
        return Call("GET", path_of(user, "memories"), query=given(status=status, kind=kind, section=section))

    @operation
    def memory(self, user: str, memory_id: Id) -> Call[shapes.Memory]:
        return Call("GET", path_of(user, "memories", memory_id))

    @operation
    def edit(
        self,
        user: str,
        memory_id: Id,
        *,
        text: str | None = None,
        scenes: list[str] | None = None,
        metadata: Json | None = None,
        sensitive: bool | None = None,
        status: Literal["active", "paused"] | None = None,
        expires_at: datetime | EllipsisType | None = ...,
    ) -> Call[shapes.Memory]:
        """Change what is given. `expires_at=None` takes an expiry away."""
        body = given(text=text, scenes=scenes, metadata=metadata, sensitive=sensitive, status=status)
        expiry = {} if expires_at is ... else {"expires_at": expires_at}
        return Call("PATCH", path_of(user, "memories", memory_id), body | expiry)

    @operation
    def delete(self, user: str, memory_id: Id) -> Call[None]:
        """Delete a memory for good. No agent can store the same words again."""
        return Call("DELETE", path_of(user, "memories", memory_id))

    @operation
    def forget(self, user: str, about: str, *, preview: bool = False) -> Call[shapes.Forgotten]:
        """Delete the memories and notes on a subject for good, or with `preview` only say which would go."""
        return Call("POST", path_of(user, "forget"), {"about": about, "preview": preview}, is_repeatable=preview)

    @listing
    def preferences(
        self, user: str, *, category: str | None = None, top: int | None = None
    ) -> Call[list[shapes.Memory]]:
        """The memories that have a key and a value."""
        return Call("GET", path_of(user, "preferences"), query=given(category=category, top=top))

    @operation
    def preference(self, user: str, category: str, key: str) -> Call[shapes.Memory]:
        """Refused with 404 if it is unset."""
        return Call("GET", path_of(user, "preferences", category, key))

    @operation
    def set_preference(
        self,
        user: str,
        category: str,
        key: str,
        value: str | float | bool,
        *,
        strength: float | None = None,
        confidence: float | None = None,
        scenes: list[str] | None = None,
        metadata: Json | None = None,
        on_conflict: Literal["keep_latest", "keep_stronger", "merge"] | None = None,
    ) -> Call[shapes.Memory]:
        """Returns the memory now in force, which a conflict may have left as it was."""
        body = given(
            value=value,
            strength=strength,
            confidence=confidence,
            scenes=scenes,
            metadata=metadata,
            on_conflict=on_conflict,
        )
        return Call("PUT", path_of(user, "preferences", category, key), body)

    @operation
    def unset_preference(self, user: str, category: str, key: str) -> Call[None]:
        return Call("DELETE", path_of(user, "preferences", category, key))

    @operation
    def profile(self, user: str) -> Call[shapes.Profile]:
        return Call("GET", path_of(user, "profile"))

    @listing
    def questions(self, user: str) -> Call[list[shapes.Question]]:
        """The open questions to put to the person."""
        return Call("GET", path_of(user, "questions"))

    @operation
    def answer(self, user: str, question_id: Id, choice: str) -> Call[shapes.Question]:
        """Pass on the person's choice."""
        return Call("POST", path_of(user, "questions", question_id, "answer"), {"choice": choice})

    @operation
    def export(self, user: str) -> Call[dict[str, Any]]:
        """All that this agent may see."""
        return Call("GET", path_of(user, "export"))

    @listing
    def users(self) -> Call[list[shapes.Person]]:
        """Everyone under the operator's ids. For portal agents."""
        return Call("GET", "users")

    @operation
    def portal_link(self, user: str, *, locale: str | None = None, return_url: str | None = None) -> Call[str]:
        """An address that signs the person in to their memory page, once, within 10 minutes. For portal agents."""
        body = given(locale=locale, return_url=return_url)
        return Call("POST", path_of(user, "portal-link"), body, result=itemgetter("url"), is_repeatable=True)

    @operation
    def erase(self, user: str) -> Call[None]:
        """Erase a person for good. Writes are then refused until they are enrolled. For portal agents."""
        return Call("DELETE", path_of(user))

    @operation
    def enrol(self, user: str) -> Call[None]:
        """Start afresh after an erasure. For portal agents."""
        return Call("PUT", path_of(user), is_repeatable=True)

    @operation
    def join(self, user: str, *, guest: str) -> Call[None]:
        """Move a guest's memory to this person, and erase the guest. The stricter choices hold. For portal agents."""
        return Call("POST", path_of(user, "join"), {"guest": guest}, is_repeatable=True)

    @operation
    def request(
        self, method: str, user: str, route: str, body: Json | bytes | None = None, *, query: Json | None = None
    ) -> Call[Any]:
        """Call any other route about a person, such as "events". Returns its JSON, or the text of a file."""
        return Call(method.upper(), path_of(user, *route.strip("/").split("/")), body, query or {})


class Prefsite(Operations, SyncSender):
    """A client that threads may share. Keep one, and close it at the end."""


class AsyncPrefsite(Operations, AsyncSender):
    """The same methods, to await or to read with `async for`. It belongs to one event loop."""
