"""A memory for the `openai` client."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from functools import wraps
from typing import Any, TypeVar

from openai import AsyncOpenAI, AsyncStream, OpenAI, Stream

from prefsite_client.chat import ChatMemory, memory_of, with_recalled
from prefsite_client.turns import field_of, role_of

Llm = TypeVar("Llm", bound=OpenAI | AsyncOpenAI)


def with_memory(llm: Llm, person: str | ChatMemory) -> Llm:
    """A copy of the client whose chat completions and responses recall before a reply, and learn after it.

    It shares the connections of the original, which is left as it was, so make one for each person.
    """
    memory = memory_of(person)
    wrap = _async_method if isinstance(llm, AsyncOpenAI) else _sync_method
    # The class's own, so that a client which was wrapped for someone else brings none of their memory.
    plain_copy: Callable[..., Any] = type(llm).copy

    def copy(**options: Any) -> Any:
        copied = plain_copy(llm, **options)
        for resource, exchange in ((copied.chat.completions, ChatExchange), (copied.responses, ResponsesExchange)):
            resource.create = wrap(resource.create, exchange, memory)
            resource.parse = wrap(resource.parse, exchange, memory)
        copied.copy = copied.with_options = lambda **more: copy(**options | more)
        return copied

    wrapped: Llm = copy()
    return wrapped


class Exchange(ABC):
    """One request to the model, and its reply so far. There is a subclass for each of OpenAI's two APIs."""

    def __init__(self, arguments: dict[str, Any]) -> None:
        self.arguments, self.reply, self._is_taken = arguments, "", False
        self.messages = self.read_messages()

    @abstractmethod
    def read_messages(self) -> list[Any]: ...

    @abstractmethod
    def arguments_with(self, recalled: str) -> dict[str, Any]: ...

    @abstractmethod
    def hear_reply(self, result: Any) -> None:
        """The result may be a raw HTTP response, which is left unread for the caller."""

    @abstractmethod
    def hear_event(self, event: Any) -> bool:
        """Returns whether the streamed reply is complete."""

    def take_lesson(self, memory: ChatMemory) -> list[Any]:
        """The messages to learn from, the first time that it is asked.

        The person's turn went with the first step of a tool loop. Without a conversation id, it would count again.
        """
        last = role_of(self.messages[-1]) if self.messages else ""
        follows_tool = last in ("tool", "function") or last.endswith("_output")
        is_due = not self._is_taken and (not follows_tool or bool(self.reply and memory.conversation_id))
        self._is_taken = True
        return [*self.messages, {"role": "assistant", "content": self.reply}] if is_due else []


class ChatExchange(Exchange):
    def read_messages(self) -> list[Any]:
        return list(self.arguments.get("messages") or ())

    def arguments_with(self, recalled: str) -> dict[str, Any]:
        """It joins the system message if there is one, since many open models accept only one."""
        messages = self.messages
        if recalled and messages and role_of(messages[0]) in ("system", "developer"):
            messages = [{**messages[0], "content": with_recalled(messages[0]["content"], recalled)}, *messages[1:]]
        elif recalled:
            messages = [{"role": "system", "content": recalled}, *messages]
        return self.arguments | {"messages": messages}

    def hear_reply(self, result: Any) -> None:
        for choice in (field_of(result, "choices") or ())[:1]:
            self.reply = field_of(choice.message, "content") or ""

    def hear_event(self, event: Any) -> bool:
        first = next((choice for choice in event.choices or () if not choice.index), None)
        self.reply += field_of(field_of(first, "delta"), "content") or ""
        return bool(field_of(first, "finish_reason"))


class ResponsesExchange(Exchange):
    def read_messages(self) -> list[Any]:
        given = self.arguments.get("input") or ()
        return [{"role": "user", "content": given}] if isinstance(given, str) else list(given)

    def arguments_with(self, recalled: str) -> dict[str, Any]:
        """It goes in `instructions`, which the next response does not inherit, so a deleted memory cannot linger."""
        instructions = {"instructions": with_recalled(self.arguments.get("instructions"), recalled)} if recalled else {}
        is_iterator = isinstance(self.arguments.get("input"), Iterator)
        return self.arguments | instructions | ({"input": self.messages} if is_iterator else {})

    def hear_reply(self, result: Any) -> None:
        self.reply = result.output_text if field_of(result, "output") else ""

    def hear_event(self, event: Any) -> bool:
        if event.type == "response.output_text.delta":
            self.reply += event.delta
        return event.type in ("response.completed", "response.incomplete", "response.failed")


def _sync_method(method: Callable[..., Any], kind: type[Exchange], memory: ChatMemory) -> Callable[..., Any]:
    @wraps(method)
    def remembering(**arguments: Any) -> Any:
        exchange = kind(arguments)
        result = method(**exchange.arguments_with(memory.recall(exchange.messages)))
        if isinstance(result, Stream):
            return LearningStream(result, exchange, memory)
        exchange.hear_reply(result)
        memory.learn(exchange.take_lesson(memory))
        return result

    return remembering


def _async_method(
    method: Callable[..., Awaitable[Any]], kind: type[Exchange], memory: ChatMemory
) -> Callable[..., Any]:
    @wraps(method)
    async def remembering(**arguments: Any) -> Any:
        exchange = kind(arguments)
        result = await method(**exchange.arguments_with(await memory.arecall(exchange.messages)))
        if isinstance(result, AsyncStream):
            return AsyncLearningStream(result, exchange, memory)
        exchange.hear_reply(result)
        await memory.alearn(exchange.take_lesson(memory))
        return result

    return remembering


class LearningStream(Stream[Any]):
    """Passes a stream on. It learns before it gives the closing event, since many callers read no further."""

    def __init__(self, stream: Stream[Any], exchange: Exchange, memory: ChatMemory) -> None:
        self.response, self._stream, self._exchange, self._memory = stream.response, stream, exchange, memory

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        event = next(self._stream, None)
        if event is None or self._exchange.hear_event(event):
            self._learn()
        if event is None:
            raise StopIteration
        return event

    def close(self) -> None:
        self._stream.close()
        self._learn()

    def _learn(self) -> None:
        self._memory.learn(self._exchange.take_lesson(self._memory))


class AsyncLearningStream(AsyncStream[Any]):
    def __init__(self, stream: AsyncStream[Any], exchange: Exchange, memory: ChatMemory) -> None:
        self.response, self._stream, self._exchange, self._memory = stream.response, stream, exchange, memory

    def __aiter__(self) -> AsyncIterator[Any]:
        return self

    async def __anext__(self) -> Any:
        event = await anext(self._stream, None)
        if event is None or self._exchange.hear_event(event):
            await self._learn()
        if event is None:
            raise StopAsyncIteration
        return event

    async def close(self) -> None:
        await self._stream.close()
        await self._learn()

    async def _learn(self) -> None:
        await self._memory.alearn(self._exchange.take_lesson(self._memory))
