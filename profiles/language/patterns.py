"""The closed parts of each language, read from the TOML files in its folder.

A file's `[words]` are fragments that its patterns quote as `{name}`. The patterns of one name are pooled over all
folders, because people mix languages within a sentence. They match folded text, and every repetition in them that
could start anywhere is bounded, so that matching takes linear time.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

QUOTED_WORD = re.compile(r"\{([a-z_]+)\}")


class Patterns:
    def __init__(self, sources: Iterable[str], flags: int = 0) -> None:
        # ASCII, so that \b also falls between a Latin word and the Chinese around it.
        self._each = [re.compile(source, re.ASCII | flags) for source in sources]

    def match(self, text: str, start: int = 0) -> re.Match[str] | None:
        return next(filter(None, (pattern.match(text, start) for pattern in self._each)), None)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return next(filter(None, (pattern.fullmatch(text) for pattern in self._each)), None)

    def search(self, text: str) -> re.Match[str] | None:
        return next(filter(None, (pattern.search(text) for pattern in self._each)), None)

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        for pattern in self._each:
            yield from pattern.finditer(text)

    def remove(self, text: str, leaving: str = " ") -> str:
        for pattern in self._each:
            text = pattern.sub(leaving, text)
        return text


@cache
def tables(file: str) -> list[dict[str, Any]]:
    """Each language's file of that name, with its quoted words written out."""
    found = []
    for path in sorted(Path(__file__).parent.glob(f"*/{file}.toml")):
        words: dict[str, str] = {}
        for source in (*path.parent.glob("words.toml"), path):
            for name, fragment in _read(source).get("words", {}).items():
                words[name] = _expand(fragment, words)
        found.append(_expand(_read(path), words))
    return found


@cache
def patterns(file: str, name: str) -> Patterns:
    sources = [source for table in tables(file) for source in table["patterns"].get(name, [])]
    if not sources:
        raise LookupError(f"No {file}.toml has a pattern called {name}.")
    return Patterns(sources)


@cache
def named_patterns(file: str, part: str) -> list[tuple[str, Patterns]]:
    """Each entry of that part, a language at a time and in the order written."""
    return [(name, Patterns(sources)) for table in tables(file) for name, sources in table[part].items()]


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _expand(data: Any, words: dict[str, str]) -> Any:
    if isinstance(data, dict):
        return {name: _expand(part, words) for name, part in data.items()}
    if isinstance(data, list):
        return [_expand(part, words) for part in data]
    if isinstance(data, str):
        return QUOTED_WORD.sub(lambda quoted: f"(?:{words[quoted[1]]})" if quoted[1] in words else quoted[0], data)
    return data
