"""What mem0's `get_all` returns: a list of memories, bare or under `results`."""

import re
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ConfigDict, Field, ValidatorFunctionWrapHandler, field_validator
from pydantic.alias_generators import to_camel

from profiles.transfer.fields import Data, Moment, Name, Record, Text, UserId
from profiles.transfer.items import EndOfPage, ForeignMemory, Found, attempt
from profiles.transfer.omissions import Omission

NAME = "mem0"
DAY = re.compile(r"\d{4}-\d\d-\d\d")
LABELS = {"categories", "run_id", "agent_id", "app_id"}


class Memory(Record):
    # The Node SDK writes `userId`.
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, loc_by_alias=False)

    memory: Text
    user_id: UserId = ""
    agent_id: UserId = ""
    app_id: UserId = ""
    run_id: UserId = ""
    role: str | None = None
    categories: list[Name] | None = Field(None, max_length=50)
    metadata: Data | None = None
    created_at: Moment | None = None
    updated_at: Moment | None = None
    expiration_date: Moment | None = None

    @field_validator("expiration_date", mode="wrap")
    @classmethod
    def _lasts_through_its_day(cls, given: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        moment = validate(given)
        return moment + timedelta(days=1) if DAY.fullmatch(str(given)) else moment

    @property
    def is_the_agents_own(self) -> bool:
        return self.role == "assistant" or bool(self.agent_id and not self.user_id and self.role != "user")


class Page(Record):
    results: list[Any]
    next: Any = None


def recognises(record: dict[str, Any]) -> bool:
    return "results" in record or "memory" in record


def read(record: dict[str, Any]) -> Iterator[Found]:
    if "results" not in record:
        yield from _memory(record)
        return
    page = Page.model_validate(record)
    for number, each in enumerate(page.results):
        yield from attempt(f"results[{number}]", _memory, each)
    yield EndOfPage(has_next=bool(page.next))


def _memory(record: Any) -> Iterator[Found]:
    found = Memory.model_validate(record)
    if found.is_the_agents_own:
        yield Omission(_("This is an agent's memory of itself, and not the person's."), words=found.memory)
        return
    labels = {name: value for name, value in found.model_dump(include=LABELS).items() if value}
    yield ForeignMemory(
        found.memory,
        found.updated_at or found.created_at,
        found.user_id,
        metadata=(found.metadata or {}) | labels,
        created_at=found.created_at,
        expires_at=found.expiration_date,
    )
