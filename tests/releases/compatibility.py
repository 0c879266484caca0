"""What a client that was written for one OpenAPI schema would find broken by another."""

UPPER_BOUNDS = ("maximum", "maxLength", "maxItems", "maxProperties")
LOWER_BOUNDS = ("minimum", "minLength", "minItems", "minProperties")
RESTRICTIONS = ("format", "pattern", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "uniqueItems")
ALTERNATIVES = ("oneOf", "anyOf")


def breaking_changes(old, new):
    old, new = _written_out(old["paths"], old), _written_out(new["paths"], new)
    return [
        f"{method.upper()} {path}: {change}"
        for path, methods in old.items()
        for method, operation in methods.items()
        for change in _of_operation(operation, new.get(path, {}).get(method))
    ]


def _written_out(node, document):
    """With each reference replaced by its shape, whose name is no part of the contract."""
    if isinstance(node, list):
        return [_written_out(each, document) for each in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _written_out(document["components"]["schemas"][node["$ref"].rpartition("/")[2]], document)
    plain = {key: _written_out(value, document) for key, value in node.items()}
    [inner] = plain.pop("allOf", [{}])
    return inner | plain


def _of_operation(old, new):
    if new is None:
        yield "is gone"
        return
    yield from _of_request("parameters", _parameters(old), _parameters(new))
    old_body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
    if new_body.get("required") and not old_body.get("required"):
        yield "body is now required"
    yield from _of_each("body", _by_type(old_body), _by_type(new_body), _of_request)
    yield from _of_each("status", old["responses"], new["responses"], _of_response)


def _parameters(operation):
    """As one object, so that they compare as a body does."""
    named = {f"{each['in']}.{each['name']}": each for each in operation.get("parameters", [])}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _by_type(body):
    return {media_type: content["schema"] for media_type, content in body.get("content", {}).items()}


def _of_response(place, old, new):
    yield from _of_each(place, _by_type(old), _by_type(new), _of_answer)
    yield from (f"{place} {name} is gone" for name in old.get("headers", {}).keys() - new.get("headers", {}).keys())


def _of_request(place, old, new):
    """All that was taken must still be."""
    if _has_alternatives(old, new):
        if not _each_fits(_alternatives(old), _alternatives(new), lambda was, now: _of_request(place, was, now)):
            yield f"{place} takes fewer forms"
        return
    if not _is_within(old.get("type"), new.get("type")):
        yield f"{place} takes another type"
    if old.get("nullable") and not new.get("nullable"):
        yield f"{place} no longer takes null"
    if "enum" in new and not ("enum" in old and set(old["enum"]) <= set(new["enum"])):
        yield f"{place} takes fewer values"
    narrower = [
        *(name for name in UPPER_BOUNDS if name in new and (name not in old or new[name] < old[name])),
        *(name for name in LOWER_BOUNDS if name in new and (name not in old or new[name] > old[name])),
        *(name for name in RESTRICTIONS if name in new and new[name] != old.get(name)),
    ]
    yield from (f"{place} has a narrower {name}" for name in narrower)
    yield from (f"{place} {name} is now required" for name in _required(new) - _required(old))
    yield from _of_each(place, _parts(old), _parts(new), _of_request)


def _of_answer(place, old, new):
    """All that was promised must still be. A new field, or a new value of an enumeration, breaks no promise."""
    if _has_alternatives(old, new):
        if not _each_fits(_alternatives(new), _alternatives(old), lambda now, was: _of_answer(place, was, now)):
            yield f"{place} has another form"
        return
    if not _is_within(new.get("type"), old.get("type")) or old.get("format") not in (None, new.get("format")):
        yield f"{place} has another type"
    if new.get("nullable") and not old.get("nullable"):
        yield f"{place} may now be null"
    yield from (f"{place} {name} may be absent" for name in (_required(old) - _required(new)) & _parts(new).keys())
    yield from _of_each(place, _parts(old), _parts(new), _of_answer)


def _of_each(place, old, new, compare):
    for name, part in old.items():
        yield from compare(f"{place} {name}", part, new[name]) if name in new else [f"{place} {name} is gone"]


def _parts(shape):
    inner = {name: shape[name] for name in ("items", "additionalProperties") if isinstance(shape.get(name), dict)}
    return shape.get("properties", {}) | inner


def _required(shape):
    return set(shape.get("required", ()))


def _is_within(narrow, wide):
    return wide in (None, narrow) or (narrow, wide) == ("integer", "number")


def _has_alternatives(*shapes):
    return any(name in shape for shape in shapes for name in ALTERNATIVES)


def _alternatives(shape):
    shared = {key: value for key, value in shape.items() if key not in ALTERNATIVES}
    return [shared | each for name in ALTERNATIVES for each in shape.get(name, ())] or [shape]


def _each_fits(these, those, changes):
    return all(any(not any(changes(this, that)) for that in those) for this in these)
