"""A memory for the OpenAI Agents SDK."""

from dataclasses import replace
from typing import Any

from agents import Agent, AgentHookContext, RunConfig, RunHooks
from agents.run import CallModelData, ModelInputData

from prefsite_client.chat import ChatMemory, memory_of, with_recalled
from prefsite_client.turns import Turn, has_user, turns_in


class MemoryHooks(RunHooks[Any]):
    """Pass these as a run's `hooks`, to learn, and `run_config()` as its `run_config`, to recall.

    It takes both, since the SDK lets a hook watch a request to the model but not change it.
    """

    def __init__(self, person: str | ChatMemory) -> None:
        self._memory = memory_of(person)
        self._said: list[Turn] = []

    def run_config(self, **options: Any) -> RunConfig:
        return RunConfig(call_model_input_filter=self.recall, **options)

    async def recall(self, call: CallModelData[Any]) -> ModelInputData:
        """Adds to the instructions of whichever agent is about to reply. They are no part of a session's history."""
        request = call.model_data
        recalled = await self._memory.arecall(request.input)
        return replace(request, instructions=with_recalled(request.instructions, recalled)) if recalled else request

    async def on_agent_start(self, context: AgentHookContext[Any], agent: Agent[Any]) -> None:
        self._said = self._turns(context)

    async def on_agent_end(self, context: AgentHookContext[Any], agent: Agent[Any], output: Any) -> None:
        reply = {"role": "assistant", "content": output if isinstance(output, str) else ""}
        await self._memory.alearn([*self._turns(context), reply])

    def _turns(self, context: AgentHookContext[Any]) -> list[Turn]:
        """A handoff may fold the person's turns into a summary. Then those that the run began with stand."""
        turns = turns_in(context.turn_input)
        return turns if has_user(turns) else self._said
