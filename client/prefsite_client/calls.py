"""One call to the API: its request, what its answer means, and whether to send it again. Nothing here does I/O."""

import json
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Generic, Self, TypeVar
from urllib.parse import quote
from uuid import UUID

import httpx

from prefsite_client.errors import PrefsiteError, Refused, Unavailable

T = TypeVar("T")
FIRST_PAUSE = 0.25


@dataclass(frozen=True)
class Call(Generic[T]):
    method: str
    path: str
    """Under /api/v1/."""
    body: Mapping[str, Any] | bytes | None = None
    query: Mapping[str, Any] = field(default_factory=dict)
    result: Callable[[Any], T] = lambda answer: answer
    is_repeatable: bool = False
    """Whether a second one does no harm if the first arrived. A GET always is."""

    def request(self, http: httpx.Client | httpx.AsyncClient) -> httpx.Request:
        content, content_type = self.body, "application/octet-stream"
        if isinstance(content, Mapping):
            content, content_type = json.dumps(dict(content), default=_as_json).encode(), "application/json"
        headers = {} if content is None else {"Content-Type": content_type}
        return http.build_request(self.method, self.path, params=self.query, content=content, headers=headers)

    def read(self, response: httpx.Response) -> T:
        """The result, or else the error that the answer stands for."""
        status, body = response.status_code, _json_in(response)
        if status == 204 or (response.is_success and body is not None):
            return self.result(body)
        if response.is_success and "Content-Disposition" in response.headers:
            return self.result(response.text)
        wait = response.headers.get("Retry-After", "")
        error = Refused if response.is_client_error and status != 429 and body is not None else Unavailable
        reason = "The answer is not Prefsite's. Check the URL." if body is None else response.text
        raise error(f"{status}: {reason}", status, body, int(wait) if wait.isdecimal() else None)

    def may_retry(self, error: PrefsiteError) -> bool:
        """Never after a timeout, since the caller has then waited as long as they meant to."""
        cause = error.__cause__
        # Prefsite stores nothing when it answers 503. A proxy's 503, which is not JSON, promises no such thing.
        if isinstance(cause, httpx.ConnectError) or error.status == 429 or (error.status == 503 and error.body):
            return True
        is_lost = isinstance(cause, httpx.NetworkError | httpx.RemoteProtocolError) or error.status in (502, 503, 504)
        return is_lost and (self.is_repeatable or self.method == "GET")

    def following(self, page: Mapping[str, Any]) -> Self | None:
        """The call for a list's next page.

        Only the query of `next` is used. Behind a proxy its host may be wrong, and the token must go to no other.
        """
        return replace(self, query=httpx.URL(page["next"]).params) if page["next"] else None


def path_of(user: str, *parts: str | UUID) -> str:
    """The route about a person. Whatever an id holds, it cannot lead to another route or person."""
    if "/" in user:
        raise ValueError("A person's id cannot contain a /.")
    if not all((user, *parts)):
        raise ValueError("An id cannot be empty.")
    # Dots too, or deleting the conversation ".." would erase the person.
    return "/".join(quote(str(part), safe="").replace(".", "%2E") for part in ("users", user, *parts))


def given(**fields: Any) -> dict[str, Any]:
    """Without those that are None, so that the server's defaults hold."""
    return {name: value for name, value in fields.items() if value is not None}


def pause_after(error: PrefsiteError, attempt: int) -> float:
    """Seconds, with jitter so that callers who failed together do not come back together."""
    return (error.retry_after or 0) + FIRST_PAUSE * 2.0**attempt * random.uniform(0.5, 1)


def _json_in(response: httpx.Response) -> Any:
    try:
        return response.json()
    except ValueError:
        return None


def _as_json(value: Any) -> Any:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, UUID):
        return str(value)
    if hasattr(value, "model_dump"):  # the messages of openai, LangChain and other frameworks
        return value.model_dump(mode="json", exclude_none=True)
    raise TypeError(f"A {type(value).__name__} cannot be sent as JSON.")
