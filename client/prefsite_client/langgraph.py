"""A memory for the LangGraph agents that `langchain.agents.create_agent` makes."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse
from langchain_core.messages import SystemMessage
from langgraph.runtime import Runtime

from prefsite_client.chat import ChatMemory, memory_of, with_recalled

Person = str | ChatMemory


class MemoryMiddleware(AgentMiddleware[AgentState[Any], Any, Any]):
    """Recalls before each call to the model, and learns when the agent has finished.

    What is recalled stays out of the graph's state, so no checkpoint keeps a memory that the person later deletes.
    """

    def __init__(self, person: Person | Callable[[Runtime[Any]], Person]) -> None:
        """For an agent that serves many people, pass a function that finds the person in the run's context."""
        self._person = person if callable(person) else memory_of(person)

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        return handler(_knowing(request, self._memory(request.runtime).recall(request.messages)))

    async def awrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]]
    ) -> ModelResponse[Any]:
        return await handler(_knowing(request, await self._memory(request.runtime).arecall(request.messages)))

    def after_agent(self, state: AgentState[Any], runtime: Runtime[Any]) -> None:
        self._memory(runtime).learn(state["messages"])

    async def aafter_agent(self, state: AgentState[Any], runtime: Runtime[Any]) -> None:
        await self._memory(runtime).alearn(state["messages"])

    def _memory(self, runtime: Runtime[Any]) -> ChatMemory:
        memory = memory_of(self._person(runtime) if callable(self._person) else self._person)
        thread = runtime.execution_info and runtime.execution_info.thread_id
        return replace(memory, conversation_id=str(thread)) if thread and not memory.conversation_id else memory


def _knowing(request: ModelRequest[Any], recalled: str) -> ModelRequest[Any]:
    if not recalled:
        return request
    system = request.system_message or SystemMessage("")
    content = with_recalled(system.content, recalled)
    return request.override(system_message=system.model_copy(update={"content": content}))
