"""A shorter way to the rows that every request looks up. The ORM takes longer to write such a query than to run it."""

from typing import Any, TypeVar

from django.db import connection, models

Row = TypeVar("Row", bound=models.Model)


def matching(model: type[Row], **values: Any) -> list[Row]:
    """The rows of `model.objects.filter(**values)`, for plain equality on the model's own fields."""
    quoted, conditions, parameters = connection.ops.quote_name, [], []
    for name, value in values.items():
        field: Any = model._meta.get_field(name)
        conditions.append(f"{quoted(field.column)} {'IS NULL' if value is None else '= %s'}")
        if value is not None:
            parameters.append(field.get_db_prep_value(value, connection))
    query = f"SELECT * FROM {quoted(model._meta.db_table)} WHERE {' AND '.join(conditions)}"
    return list(model._default_manager.raw(query, parameters))


def one_matching(model: type[Row], **values: Any) -> Row | None:
    """For fields that are unique together."""
    return next(iter(matching(model, **values)), None)
