import pytest
from django.core.management import call_command
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft4Validator

JSON = "application/json"


@pytest.fixture(scope="module")
def schema():
    return SchemaGenerator().get_schema(public=True)


def operations(schema):
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            yield method.upper(), path, operation


def bodies(schema):
    """Each request and each success that has a named shape."""
    for method, path, operation in operations(schema):
        successes = [answer for status, answer in operation["responses"].items() if status < "300"]
        for body in (operation.get("requestBody", {}), *successes):
            if "$ref" in (content := body.get("content", {}).get(JSON, {})).get("schema", {}):
                yield f"{method} {path}", content


def examples(content):
    return [content["example"]] if "example" in content else [e["value"] for e in content.get("examples", {}).values()]


def as_json_schema(node):
    """OpenAPI 3.0 says `nullable` where JSON Schema has a type."""
    if not isinstance(node, dict):
        return node
    plain = {key: as_json_schema(value) for key, value in node.items()}
    return {"anyOf": [plain, {"type": "null"}]} if node.get("nullable") else plain


def test_the_schema_is_valid_and_nothing_in_it_is_guessed(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")
    assert "/api/v1/users/{user}/context" in (tmp_path / "schema.yaml").read_text()


def test_every_operation_has_a_summary(schema):
    assert [path for _, path, operation in operations(schema) if not operation.get("summary")] == []


def test_every_body_has_an_example(schema):
    assert [name for name, content in bodies(schema) if not examples(content)] == []


def test_every_example_fits_its_shape(schema):
    components = as_json_schema(schema["components"])
    for name, content in bodies(schema):
        validator = Draft4Validator({**content["schema"], "components": components})
        assert [error.message for each in examples(content) for error in validator.iter_errors(each)] == [], name
