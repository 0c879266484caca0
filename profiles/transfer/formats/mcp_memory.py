"""The knowledge graph of the MCP reference memory server: its file, or what `read_graph` returns."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from profiles.transfer.fields import Record, Text
from profiles.transfer.items import ForeignMemory, Found, attempt

NAME = "mcp-memory"
THE_PERSON = ("default_user", "user")
EntityName = Annotated[Text, Field(min_length=1)]
OBSERVATION: TypeAdapter[str] = TypeAdapter(Text)


class Entity(Record):
    name: EntityName
    observations: list[Any] = []


class Relation(Record):
    subject: EntityName = Field(alias="from")
    verb: Text = Field(alias="relationType")
    to: EntityName


class Graph(Record):
    entities: list[Any] = []
    relations: list[Any] = []


def recognises(record: dict[str, Any]) -> bool:
    return record.get("type") in ("entity", "relation") or bool({"entities", "entityType", "relationType"} & {*record})


def read(record: dict[str, Any]) -> Iterator[Found]:
    if "entities" not in record:
        is_relation = record.get("type") == "relation" or "relationType" in record
        yield from _relation(record) if is_relation else _entity(record)
        return
    graph = Graph.model_validate(record)
    for number, entity in enumerate(graph.entities):
        yield from attempt(f"entities[{number}]", _entity, entity)
    for number, relation in enumerate(graph.relations):
        yield from attempt(f"relations[{number}]", _relation, relation)


def _entity(record: Any) -> Iterator[Found]:
    entity = Entity.model_validate(record)
    for number, observation in enumerate(entity.observations):
        yield from attempt(f"observations[{number}]", _observation, _other(entity.name), observation)


def _observation(name: str, observation: Any) -> Iterator[ForeignMemory]:
    if (text := OBSERVATION.validate_python(observation)).strip():
        yield ForeignMemory(f"{name}: {text}" if name else text, may_be_anothers=bool(name))


def _relation(record: Any) -> Iterator[ForeignMemory]:
    relation = Relation.model_validate(record)
    subject, verb, to = _other(relation.subject), relation.verb.replace("_", " "), _other(relation.to)
    yield ForeignMemory(f"{subject or 'User'} {verb} {to or 'the user'}", may_be_anothers=bool(subject))


def _other(name: str) -> str:
    return "" if name.casefold() in THE_PERSON else name
