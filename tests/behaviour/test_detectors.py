from pathlib import Path

import django
import django_htmx
import playwright
import pytest
from hypothesis import given
from hypothesis import strategies as st

from profiles.behaviour.code import GRAMMARS
from profiles.behaviour.data import read_act
from profiles.behaviour.detectors import signs_in
from profiles.behaviour.follow_ups import reaction_in
from profiles.language.secrets import SecretFilter

DJANGO = {"python variable": "snake_case", "python function": "snake_case", "python type": "PascalCase"}
SAMPLES = {
    "python": "class RowSet:\n    def add_row(self):\n        new_row = 1\n",
    "javascript": "class RowSet {}\nconst add_row = () => {\n    let new_row = 1\n}\n",
    "typescript": "interface RowSet {}\nfunction add_row(new_row: number) {\n    return 1\n}\n",
    "go": "type RowSet struct{}\nfunc add_row() {\n    new_row := 1\n}\n",
    "rust": "struct RowSet;\nfn add_row() {\n    let new_row = 1;\n}\n",
    "java": "class RowSet {\n    void add_row() {\n        int new_row = 1;\n    }\n}\n",
}


def found(type, event="code_sample", **data):
    return {sign.context: sign.value for sign in signs_in(read_act(event, data, SecretFilter())) if sign.type == type}


def installed(package, path):
    return (Path(package.__file__).parent / path).read_text("utf-8")


@pytest.mark.parametrize("path", ["db/models/query.py", "forms/fields.py", "http/request.py", "template/base.py"])
def test_django_is_snake_case_with_four_spaces(path):
    sample = {"code": installed(django, path), "language": "python"}
    assert found("naming", **sample) == DJANGO
    assert found("indentation", **sample) == {"python": "spaces", "python size": "4"}
    assert found("imports", **sample) == {"python grouping": "grouped", "python order": "sorted"}
    assert found("line_length", **sample) in ({"python": "88"}, {"python": "80"})


def test_htmx_is_camel_case_with_two_spaces():
    sample = {"code": installed(django_htmx, "static/django_htmx/htmx-2.js"), "language": "javascript"}
    assert found("naming", **sample).items() >= {
        ("javascript variable", "camelCase"),
        ("javascript function", "camelCase"),
    }
    assert found("indentation", **sample) == {"javascript": "spaces", "javascript size": "2"}
    assert found("comments", **sample)["javascript"] == "doc"


def test_playwrights_typescript_has_pascal_case_types_and_two_spaces():
    sample = {"code": installed(playwright, "driver/package/types/structs.d.ts"), "language": "ts"}
    assert found("naming", **sample)["typescript type"] == "PascalCase"
    assert found("indentation", **sample)["typescript size"] == "2"


@pytest.mark.parametrize("language", GRAMMARS)
def test_each_kind_of_name_has_its_own_style(language):
    expected = {context.replace("python", language): style for context, style in DJANGO.items()}
    assert found("naming", code=SAMPLES[language], language=language) == expected


@pytest.mark.parametrize("code", ["x = 1", "total = 1", "MOST_ROWS = 1", "x = getRow()  # newRow = 1", "a_b = aB = 1"])
def test_some_names_vote_for_nothing(code):
    assert found("naming", code=code, language="python") == {}


def test_an_exported_go_name_is_no_other_style():
    assert found("naming", code="func AddRow() {}", language="go") == {"go function": "camelCase"}


def test_a_correction_counts_only_what_changed():
    code = "def addRow():\n    oldRow = 1\n    lastRow = 2\n    %s = 3\n"
    change = {"original": code % "newRow", "corrected": code % "new_row", "file_path": "rows.py"}
    assert found("naming", "correction", **change) == {"python variable": "snake_case"}
    assert found("indentation", "correction", **change) == {}


def test_a_fragment_in_no_named_language_counts():
    assert found("naming", "correction", original="userName", corrected="user_name") == {"code variable": "snake_case"}
    assert found("indentation", "correction", original="  go()", corrected="\tgo()") == {"code": "tabs"}


def test_the_inside_of_a_string_is_not_indentation():
    assert found("indentation", code='if x:\n\ty = """\n  a\n  b\n  """\n', language="python") == {"python": "tabs"}


@pytest.mark.parametrize(("comment", "style"), [("// a", "line"), ("/* a */", "block"), ("/** a */", "doc")])
@pytest.mark.parametrize("language", ["javascript", "java", "rust", "go"])
def test_kinds_of_comment(language, comment, style):
    assert found("comments", code=f"{comment}\n", language=language) == {language: style}


@pytest.mark.parametrize(("comments", "density"), [(0, "sparse"), (2, "moderate"), (10, "dense")])
def test_density_of_comments(comments, density):
    assert found("comments", code="# a\n" * comments + "x = 1\n" * 12, language="python")["python density"] == density


@pytest.mark.parametrize(
    ("language", "form"),
    [
        ("python", "import %s"),
        ("typescript", "import x from '%s'"),
        ("go", 'import "%s"'),
        ("rust", "use %s::x;"),
        ("java", "import %s.X;"),
    ],
)
def test_imports(language, form):
    def style(names):
        code = "\n".join(form % name if name != " " else "" for name in names)
        return list(found("imports", code=code, language=language).values())

    assert (style("bc ad"), style("bca"), style("ab")) == (["grouped", "sorted"], ["ungrouped", "unsorted"], [])


@pytest.mark.parametrize(("width", "limit"), [(30, {}), (79, {"go": "80"}), (97, {"go": "100"}), (300, {})])
def test_only_lines_near_a_limit_show_it(width, limit):
    assert found("line_length", code=("x" * width + "\n") * 3, language="go") == limit


def test_wrapping_a_line_shows_a_limit():
    change = {"original": "x " * 70, "corrected": "x " * 48 + "\n" + "x " * 22, "language": "go"}
    assert found("line_length", "correction", **change) == {"go": "100"}


@given(st.text("ab_B(){}\"'#/*=:\n\t é变", min_size=1), st.sampled_from([*GRAMMARS, "ruby"]))
def test_a_correction_that_changes_nothing_shows_nothing(code, language):
    data = {"original": code, "corrected": code, "language": language}
    assert signs_in(read_act("correction", data, SecretFilter())) == []


@pytest.mark.parametrize(
    ("reaction", "turns"),
    [
        (
            "skipped",
            [
                "Too long.",
                "tl;dr",
                "Can you be more concise?",
                "No need to elaborate",
                "太长了",
                "简短一点",
                "不用那么详细",
            ],
        ),
        (
            "asked_for_more",
            ["Could you elaborate?", "More detail please", "That's too brief", "能再详细一点吗？", "展开说说"],
        ),
        (
            None,
            [
                "Make the essay shorter",
                "Tell me more about Rome",
                "The queue is too long",
                "我的头发太长了",
                "写一份详细的计划",
            ],
        ),
    ],
)
def test_follow_ups(reaction, turns):
    assert {turn: reaction_in(turn) for turn in turns} == dict.fromkeys(turns, reaction)


def test_only_the_start_of_a_long_sample_is_read():
    assert found("naming", code="x = 1\n" * 4000 + "new_row = 1", language="python") == {}
