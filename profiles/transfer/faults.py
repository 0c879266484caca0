"""Why a file or an item is refused. A message names the place and the cause, and never repeats what the file says."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from pydantic import ValidationError

from profiles.errors import Invalid


class BrokenFile(Invalid):
    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__("file", f"{place}: {cause}" if place else cause)
        self.cause, self.place = cause, place


class UnknownFormat(BrokenFile):
    def __init__(self) -> None:
        super().__init__(
            _(
                "This is in no format that can be imported. Use a JSON export from Prefsite, ChatGPT, Claude, mem0, "
                "aster or the MCP memory server, a profile or rule in JSON, or a list of memories as plain text."
            )
        )


@contextmanager
def at(place: str) -> Iterator[None]:
    """Puts the place before whatever is found wrong."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part[:40]}" for part in first["loc"])
        raise BrokenFile(first["msg"].removeprefix("Value error, "), within(place, path.removeprefix("."))) from None
    except UnknownFormat:
        raise
    except BrokenFile as error:
        raise BrokenFile(error.cause, within(place, error.place)) from None
    except Invalid as error:
        raise BrokenFile(error.message, within(place, error.field)) from None


def within(outer: str, inner: str) -> str:
    """One place in another, as in `a.json, Line 3, results[0].memory`."""
    return ("." if outer.endswith("]") else ", ").join(filter(None, [outer, inner]))


def line_number(number: int) -> str:
    return _("Line %(line)d") % {"line": number}
