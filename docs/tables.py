"""Refresh the manual's tables from the code: `python docs/tables.py`.

Such a table follows a `<!-- table: NAME -->` comment. The code gives its rows, and all but their last cell. That cell
and the order of the rows are written by hand, and are kept.
"""

import ast
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.core.management.base import CommandParser
from django.utils.module_loading import import_string

DOCS = Path(__file__).resolve().parent
TABLE = re.compile(r"(<!-- table: (\w+) -->\n.*\n.*\n)((?:\|.*\n)*)")
UNEXPLAINED = "(explain this)"
LIMITS = {
    "messages in a conversation": "profiles.api.messages.MOST_MESSAGES",
    "depth of JSON": "profiles.api.parsers.DEEPEST",
    "characters in a memory": "profiles.memory.writing.remembering.LONGEST_MEMORY",
    "characters in a person's id": "profiles.access.reach.LONGEST_ID",
    "personal tokens of one person": "profiles.access.tokens.MOST_TOKENS",
    "subjects never to remember": "profiles.web.privacy_forms.MOST_SUBJECTS",
    "size of an import, unpacked": "profiles.transfer.unpacking.LARGEST_IMPORT",
    "items in an import": "profiles.transfer.surveying.MOST_ITEMS",
    "bad items in an import": "profiles.transfer.omissions.MOST_FAULTS",
    "size of an uploaded ZIP": "profiles.transfer.archives.LARGEST_ZIP",
    "files in a ZIP": "profiles.transfer.archives.MOST_FILES",
    "ZIPs inside a ZIP": "profiles.transfer.archives.MOST_INNER_ZIPS",
    "size of one imported conversation or JSON object": "profiles.transfer.records.LARGEST_RECORD",
    "size of imported plain text": "profiles.transfer.formats.pasted.LARGEST",
    "lines of imported plain text": "profiles.transfer.formats.pasted.MOST_LINES",
}
Rows = Iterator[tuple[str, ...]]


def variables() -> Rows:
    """A default that is worked out, or is long, is left for the last cell to describe."""
    for node in ast.walk(ast.parse((DOCS.parent / "prefsite/settings.py").read_text(encoding="utf-8"))):
        match node:
            case ast.Call(func=ast.Name("setting"), args=[ast.Constant(str(name)), _, default, _]):
                text = str(default.value) if isinstance(default, ast.Constant) else ""
                yield f"`{name}`", f"`{text}`" if text and "\n" not in text else ""


def tuning() -> Rows:
    """A row for each comment that heads a run of figures."""
    source = (DOCS.parent / "profiles/tuning.py").read_text(encoding="utf-8")
    for title, figures in re.findall(r"^    # (.*)\n((?:    \w+: .*\n)+)", source, re.MULTILINE):
        defaults = re.findall(r"(\w+): \w+ = (\S+)", figures)
        yield title, ", ".join(f"`{name}` {default.replace('_', '')}" for name, default in defaults)


def commands() -> Rows:
    for name, app in get_commands().items():
        if (DOCS.parent / app).is_dir() and name != "extract_messages":  # that one is for `make messages`
            command, parser = load_command_class(app, name), CommandParser(prog="", add_help=False)
            command.add_arguments(parser)
            usage = " ".join(parser.format_usage().split()[1:]).replace("|", r"\|")
            yield f"`{name.replace('_', '-')}`", usage and f"`{usage}`"


def routes() -> Rows:
    schema = import_string("drf_spectacular.generators.SchemaGenerator")().get_schema(public=True)
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            takes = [f"`{each['name']}?`" for each in operation.get("parameters", []) if each["in"] != "path"]
            body = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
            if "$ref" in body:
                takes += _fields(schema["components"]["schemas"][body["$ref"].rpartition("/")[2]])
            route = path.replace("/api/v1/users/{user}/", "/")
            yield f"`{method.upper()} {route}`", ", ".join(takes)


def tools() -> Rows:
    json_schema = import_string("profiles.api.schema.json_schema")
    for name, tool in import_string("profiles.api.mcp.tools.TOOLS").items():
        yield f"`{name}`", ", ".join(_fields(json_schema(tool.shape)))


def keys() -> Rows:
    for name, key in import_string("profiles.language.keys.KNOWN_KEYS").items():
        try:
            key.clean("")
        except ValueError as expected:
            yield f"`{name}`", ", ".join(f"`{value}`" for value in key.values) or str(expected)


def limits() -> Rows:
    figures = {what: import_string(path) for what, path in LIMITS.items()}
    for what, figure in {"size of a request": settings.DATA_UPLOAD_MAX_MEMORY_SIZE, **figures}.items():
        size = f"{figure // 2**30} GB" if figure >= 2**30 else f"{figure // 2**20} MB"
        yield what, size if what.startswith("size") else f"{figure:,}"


TABLES: dict[str, Callable[[], Rows]] = {
    "settings": variables,
    **{rows.__name__: rows for rows in (tuning, commands, routes, tools, keys, limits)},
}


def refreshed(page: str) -> str:
    return TABLE.sub(lambda found: found[1] + _table(TABLES[found[2]](), found[3]), page)


def _table(rows: Rows, written: str) -> str:
    known = {row[0]: row for row in rows}
    cells = (line.split("|") for line in written.splitlines())
    last = {each[1].strip(): each[-2].strip() for each in cells}
    lines = (" | ".join([*known[name], last.get(name, UNEXPLAINED)]) for name in last | known if name in known)
    return "".join(re.sub(" +", " ", f"| {line} |\n") for line in lines)


def _fields(shape: dict[str, Any]) -> list[str]:
    return [f"`{name}`" if name in shape.get("required", []) else f"`{name}?`" for name in shape["properties"]]


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefsite.settings")
    django.setup()
    for file in DOCS.rglob("*.md"):
        file.write_text(refreshed(file.read_text(encoding="utf-8")), encoding="utf-8")
