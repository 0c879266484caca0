"""Whether imports stand in groups, and in order."""

from collections.abc import Iterator
from itertools import pairwise

from django.utils.translation import gettext_lazy as _

from profiles.behaviour.code import Code, Part
from profiles.behaviour.signs import Act, Sign

FEWEST_IMPORTS = 3
TEXTS = {
    "grouped": _("In %(language)s, groups imports with blank lines"),
    "ungrouped": _("In %(language)s, keeps imports in one block"),
    "sorted": _("In %(language)s, sorts imports alphabetically"),
    "unsorted": _("In %(language)s, does not sort imports"),
}


def detect(act: Act) -> Iterator[Sign]:
    for aspect, measure in {"grouping": _grouping, "order": _order}.items():
        if act.code and (value := act.chosen(measure)):
            text = TEXTS[value] % {"language": act.code.language}
            yield Sign("imports", f"{act.code.language} {aspect}", value, text, "format/imports")


def _grouping(code: Code) -> str | None:
    if len(imports := code.parts("import")) < FEWEST_IMPORTS:
        return None
    return "grouped" if any(_are_apart(code, *pair) for pair in pairwise(imports)) else "ungrouped"


def _order(code: Code) -> str | None:
    """Within each group. Sorters differ on capitals, and on whether `import x` goes before `from a import b`."""
    in_order = [
        module.text <= next_module.text or module.text.lower() <= next_module.text.lower()
        for (one, module), (other, next_module) in pairwise(
            zip(code.parts("import"), code.parts("module"), strict=False)
        )
        if not _are_apart(code, one, other) and one.text.startswith("from") == other.text.startswith("from")
    ]
    if len(in_order) < FEWEST_IMPORTS - 1:
        return None
    return "sorted" if all(in_order) else "unsorted"


def _are_apart(code: Code, one: Part, other: Part) -> bool:
    return "" in code.lines[one.rows.stop : other.rows.start]
