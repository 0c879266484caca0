import copy
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
import yaml
from django.core.management import call_command

from tests.releases.compatibility import breaking_changes
from tests.servers import ROOT

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/export.json"))
REMAKE = "docs/openapi.yaml is out of date. Run: .venv/bin/prefsite spectacular --file docs/openapi.yaml"
GONE = object()
MEMORIES = ("paths", "/api/v1/users/{user}/memories")
SHAPES = ("components", "schemas")
ASKED, ANSWERED = (*SHAPES, "QueryRequest"), (*SHAPES, "Memory")


def read(path):
    return yaml.safe_load(path.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    path = tmp_path_factory.mktemp("schema") / "openapi.yaml"
    call_command("spectacular", file=path)
    return read(path)


@pytest.fixture(scope="module")
def first():
    return read(RELEASES[0] / "openapi.yaml")


def changed(schema, place, value):
    schema = copy.deepcopy(schema)
    holder = reduce(getitem, place[:-1], schema)
    if value is GONE:
        del holder[place[-1]]
    else:
        holder[place[-1]] = value(holder[place[-1]]) if callable(value) else value
    return schema


def test_the_committed_schema_is_todays(today):
    is_current = read(ROOT / "docs/openapi.yaml") == today
    assert is_current, REMAKE


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_no_client_of_a_release_is_broken(release, today):
    assert breaking_changes(read(release / "openapi.yaml"), today) == []


@pytest.mark.parametrize(
    ("place", "value", "change"),
    [
        (MEMORIES, GONE, "/memories: is gone"),
        ((*MEMORIES, "post"), GONE, "POST /api/v1/users/{user}/memories: is gone"),
        ((*MEMORIES, "post", "responses", "201"), GONE, "status 201 is gone"),
        ((*MEMORIES, "post", "responses", "429", "headers"), GONE, "Retry-After is gone"),
        ((*MEMORIES, "get", "parameters"), lambda each: each[-1:], "query.kind is gone"),
        ((*MEMORIES, "get", "parameters", 0, "required"), True, "query.kind is now required"),
        ((*MEMORIES, "get", "parameters", 0, "schema", "enum"), ["fact"], "query.kind takes fewer values"),
        ((*ASKED, "properties", "scene"), GONE, "scene is gone"),
        ((*ASKED, "required"), ["query", "scene"], "scene is now required"),
        ((*ASKED, "properties", "query", "type"), "integer", "query takes another type"),
        ((*ASKED, "properties", "query", "enum"), ["a"], "query takes fewer values"),
        ((*ASKED, "properties", "query", "pattern"), "^a", "query has a narrower pattern"),
        ((*ASKED, "properties", "scene", "nullable"), GONE, "scene no longer takes null"),
        ((*ASKED, "properties", "scene", "maxLength"), 3, "scene has a narrower maxLength"),
        ((*ASKED, "properties", "limit", "minimum"), 3, "limit has a narrower minimum"),
        ((*SHAPES, "MessageRequest", "properties", "content", "oneOf", 0), GONE, "content takes fewer forms"),
        ((*ANSWERED, "properties", "text"), GONE, "results items text is gone"),
        ((*ANSWERED, "properties", "text", "type"), "integer", "text has another type"),
        (
            (*ANSWERED, "properties", "text"),
            {"oneOf": [{"type": "string"}, {"type": "array"}]},
            "text has another form",
        ),
        ((*ANSWERED, "properties", "text", "nullable"), True, "text may now be null"),
        ((*ANSWERED, "required"), [], "text may be absent"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_breaking_change_is_caught(first, place, value, change):
    assert [found for found in breaking_changes(first, changed(first, place, value)) if found.endswith(change)]


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (("paths", "/api/v1/new"), {"get": {"responses": {}}}),
        ((*MEMORIES, "post", "responses", "202"), {}),
        ((*MEMORIES, "get", "parameters", 0, "schema", "enum"), lambda values: [*values, "new"]),
        ((*ASKED, "properties", "new"), {"type": "string"}),
        ((*ASKED, "required"), []),
        ((*ASKED, "properties", "scene", "maxLength"), GONE),
        ((*ASKED, "properties", "limit", "type"), "number"),
        ((*ASKED, "properties", "query"), lambda shape: {"oneOf": [shape, {"type": "array"}]}),
        ((*ANSWERED, "properties", "new"), {"type": "string"}),
    ],
)
def test_an_addition_breaks_nothing(first, place, value):
    assert breaking_changes(first, changed(first, place, value)) == []
