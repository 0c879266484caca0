"""The manual's pages, and the code in them."""

import re

from tests.servers import ROOT

PAGES = [
    *(ROOT / name for name in ("README.md", "CHANGELOG.md", "client/README.md")),
    *sorted((ROOT / "docs").rglob("*.md")),
    *sorted((ROOT / "training").rglob("*.md")),
]
RUN_BY = re.compile(r"<!-- run by (\S+) -->")


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    """The page's code, but for the blocks that name another test."""
    found = re.findall(rf"(.*)\n```{language}\n((?s:.*?))```", text_of(name))
    return [code for above, code in found if not RUN_BY.fullmatch(above)]


def rows(text):
    """The cells of each table, without its heading."""
    tables = re.findall(r"\|---.*\n((?:\|.*\n)+)", text)
    return [[[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()] for table in tables]
