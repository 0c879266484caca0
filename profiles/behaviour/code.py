"""A piece of code, and the parts of it that show a style.

A language with no grammar here shows only its indentation, its line length and the names that were respelt.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path, PurePath

import tree_sitter_go
import tree_sitter_java
import tree_sitter_javascript
import tree_sitter_python
import tree_sitter_rust
import tree_sitter_typescript
from tree_sitter import Language, Parser, Query, QueryCursor

UNNAMED = "code"
GRAMMARS = {
    "python": tree_sitter_python.language,
    "javascript": tree_sitter_javascript.language,
    "typescript": tree_sitter_typescript.language_typescript,
    "go": tree_sitter_go.language,
    "rust": tree_sitter_rust.language,
    "java": tree_sitter_java.language,
}
TSX = ("tsx", "typescriptreact")
SHORT_NAMES = {
    **dict.fromkeys(["py", "pyi", "python3"], "python"),
    **dict.fromkeys(["js", "jsx", "mjs", "cjs"], "javascript"),
    **dict.fromkeys(["ts", *TSX], "typescript"),
    "golang": "go",
    "rs": "rust",
}
LONGEST_CODE = 20_000
"""Parsing can take quadratic time, and a style shows well within this many characters."""
DEEPEST = 60
"""A query's time grows with the square of the nesting, and no style shows only below this depth."""


@dataclass(frozen=True)
class Part:
    text: str
    rows: range


@dataclass(frozen=True)
class Code:
    text: str
    language: str
    is_tsx: bool = False
    """TypeScript with markup has a grammar of its own, since `<T>x` means something else in it."""

    @classmethod
    def named(cls, text: str, *, language: str, file_path: str) -> "Code":
        is_tsx = {*TSX} & {language.lower(), PurePath(file_path).suffix.removeprefix(".").lower()}
        language = language_of(language, file_path)
        return cls(text, language, is_tsx=bool(is_tsx) and language == "typescript")

    @cached_property
    def lines(self) -> list[str]:
        return [line.rstrip() for line in self.text.split("\n")]

    def parts(self, capture: str) -> list[Part]:
        """What the language's file in queries/ captures under this name, in order. Nothing without a grammar."""
        return self._captures.get(capture, [])

    @cached_property
    def _captures(self) -> dict[str, list[Part]]:
        if self.language not in GRAMMARS:
            return {}
        grammar, query = _grammar(self.language, self.is_tsx)
        source = self.text.encode()
        tree, cursor = Parser(grammar).parse(source), QueryCursor(query)
        cursor.set_max_start_depth(DEEPEST)
        return {
            capture: [
                Part(
                    source[node.start_byte : node.end_byte].decode(), range(node.start_point[0], node.end_point[0] + 1)
                )
                for node in sorted(nodes, key=lambda node: node.start_byte)
            ]
            for capture, nodes in cursor.captures(tree.root_node).items()
        }


def language_of(name: str, file_path: str) -> str:
    if name := name.lower():
        return SHORT_NAMES.get(name, name)
    suffix = PurePath(file_path).suffix.removeprefix(".").lower()
    return suffix if suffix in GRAMMARS else SHORT_NAMES.get(suffix, UNNAMED)


def majority(values: Iterable[str]) -> str | None:
    counts = Counter(values)
    return next((value for value, count in counts.items() if 2 * count > counts.total()), None)


@cache
def _grammar(language: str, is_tsx: bool) -> tuple[Language, Query]:
    grammar = Language(tree_sitter_typescript.language_tsx() if is_tsx else GRAMMARS[language]())
    files = ["javascript", language] if language == "typescript" else [language]
    sources = (Path(__file__).with_name("queries").joinpath(f"{file}.scm").read_text("utf-8") for file in files)
    return grammar, Query(grammar, "".join(sources))
