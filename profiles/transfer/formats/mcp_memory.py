"""The knowledge graph of the MCP reference memory server: its file, or what `read_graph` returns."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from profiles.transfer.fields import Record, Text
from profiles.transfer.items import Note

NAME = "mcp-memory"
THE_PERSON = ("default_user", "user")
EntityName = Annotated[Text, Field(min_length=1)]


class Entity(Record):
    name: EntityName
    observations: list[Text] = []


class Relation(Record):
    subject: EntityName = Field(alias="from")
    verb: Text = Field(alias="relationType")
    to: EntityName


class Graph(Record):
    entities: list[Entity] = []
    relations: list[Relation] = []


def recognises(record: dict[str, Any]) -> bool:
    return record.get("type") in ("entity", "relation") or "entities" in record


def read(record: dict[str, Any]) -> Iterator[Note]:
    if "entities" in record:
        graph = Graph.model_validate(record)
    elif record.get("type") == "relation":
        graph = Graph(relations=[Relation.model_validate(record)])
    else:
        graph = Graph(entities=[Entity.model_validate(record)])
    for entity in graph.entities:
        name = _other(entity.name)
        for observation in filter(str.strip, entity.observations):
            yield Note(f"{name}: {observation}" if name else observation, may_be_anothers=bool(name))
    for relation in graph.relations:
        subject, verb, to = _other(relation.subject), relation.verb.replace("_", " "), _other(relation.to)
        yield Note(f"{subject or 'User'} {verb} {to or 'the user'}", may_be_anothers=bool(subject))


def _other(name: str) -> str:
    return "" if name.casefold() in THE_PERSON else name
