"""The manual agrees with the code, and leads nowhere that is not there."""

import re
import subprocess
from dataclasses import asdict

import pytest

from docs import tables
from profiles.tuning import Tuning
from tests.docs.pages import PAGES, RUN_BY, text_of
from tests.servers import ROOT

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each as a file and an anchor."""
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        yield (page.parent / path).resolve() if path else page, anchor


def test_the_generated_tables_are_current():
    for page in PAGES:
        assert tables.refreshed(text_of(page)) == text_of(page), "Run: .venv/bin/python docs/tables.py"
        assert tables.UNEXPLAINED not in text_of(page)
    assert {found[2] for page in PAGES for found in tables.TABLE.finditer(text_of(page))} == {*tables.TABLES}


def test_a_refresh_follows_the_code_and_keeps_what_was_written():
    stale = "<!-- table: limits -->\n| a | b | c |\n|---|---|---|\n| `gone` | 1 | x |\n| depth of JSON | 99 | deep |\n"
    lines = tables.refreshed(stale).splitlines()[3:]
    assert lines[0] == "| depth of JSON | 32 | deep |"
    assert all(line.endswith(f"| {tables.UNEXPLAINED} |") and "`gone`" not in line for line in lines[1:])


def test_every_tuning_figure_is_listed():
    listed = re.findall(r"`(\w+)`", " ".join(figures for _, figures in tables.tuning()))
    assert listed == [*asdict(Tuning())]


@each_page
def test_every_link_leads_somewhere(page):
    broken = [(to, anchor) for to, anchor in links(page) if not to.exists() or (anchor and anchor not in anchors(to))]
    assert broken == []


@each_page
def test_every_file_that_is_named_exists(page):
    folders = "profiles|prefsite|consolidation|audit|tests|docs|examples|templates"
    named = re.findall(rf"`((?:{folders})/[\w/.]+)`", text_of(page)) + RUN_BY.findall(text_of(page))
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_the_architecture_page_finds_each_name_in_its_file():
    found = re.findall(r"`(\w+)`,? (?:in|from)\s+`(profiles/\S+)`", text_of("docs/architecture.md"))
    assert found
    for name, path in found:
        assert re.search(rf"^(def |class )?{name}\b", text_of(path), re.MULTILINE), name


def test_the_readme_lists_every_page():
    index = ROOT / "README.md"
    assert {to for to, _ in links(index)} >= {*(ROOT / "docs").rglob("*.md")}


def test_the_code_names_only_pages_that_exist():
    search = ["git", "grep", "--only-matching", "-h", "-E", r"docs/[a-z/-]+\.md", "--", ".", ":!training/corpus"]
    named = subprocess.check_output(search, cwd=ROOT, text=True).split()
    assert [path for path in named if not (ROOT / path).exists()] == []
