"""Read by mypy, and never run: each client's methods have the types that its callers rely on."""

from typing import assert_type

from openai import AsyncOpenAI, OpenAI

from prefsite_client import AsyncPrefsite, Prefsite
from prefsite_client.openai import with_memory
from prefsite_client.shapes import Context, Memory


def sync_use(prefsite: Prefsite) -> None:
    assert_type(prefsite.recall("kim", "Dinner?", limit=3), Context)
    assert_type(next(prefsite.memories("kim")), Memory)
    assert_type(with_memory(OpenAI(), "kim"), OpenAI)
    prefsite.recall("kim", "Dinner?", limit="three")  # type: ignore[arg-type]


async def async_use(prefsite: AsyncPrefsite) -> None:
    assert_type(await prefsite.recall("kim", "Dinner?"), Context)
    assert_type(await anext(prefsite.memories("kim")), Memory)
    assert_type(with_memory(AsyncOpenAI(), "kim"), AsyncOpenAI)
