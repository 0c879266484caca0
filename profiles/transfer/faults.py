"""Why a file is refused. A message names the place and the cause, and never repeats what the file says."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from pydantic import ValidationError

from profiles.errors import Invalid


class BrokenFile(Invalid):
    def __init__(self, message: str) -> None:
        super().__init__("file", message)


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
        where = ", ".join(filter(None, [place, path.removeprefix(".")]))
        raise BrokenFile(f"{where}: {first['msg'].removeprefix('Value error, ')}") from None
    except UnknownFormat:
        raise
    except Invalid as error:
        where = place if error.field == "file" else f"{place}, {error.field}"
        raise BrokenFile(f"{where}: {error.message}") from None
