import pytest

from tests.behaviour.test_detectors import found

COMPONENT = """\
function Row() {
  const hint = <p>Files in src/* are read</p>;
  const row_id = 1; /* the first */
}
"""


@pytest.mark.parametrize(
    "named", [{"file_path": "Row.tsx"}, {"language": "tsx"}, {"language": "typescript", "file_path": "Row.tsx"}]
)
def test_names_after_markup_are_found(named):
    change = {"original": COMPONENT.replace("row_id", "rowId"), "corrected": COMPONENT}
    assert found("naming", "correction", **change, **named)["typescript variable"] == "snake_case"


def test_a_cast_in_plain_typescript_is_no_markup():
    code = "const a = <Row>first;\nconst row_id = a.id;\n"
    assert found("naming", code=code, language="typescript")["typescript variable"] == "snake_case"
