"""Sending a call, with and without `await`, and the two decorators that make one method serve both ways."""

import os
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar, overload

import anyio
import httpx

from prefsite_client.calls import Call, pause_after
from prefsite_client.errors import Unavailable

P = ParamSpec("P")
T = TypeVar("T")
Http = TypeVar("Http", httpx.Client, httpx.AsyncClient)


class Sender(Generic[Http]):
    _http_class: type[Http]

    def __init__(
        self, url: str | None = None, token: str | None = None, *, timeout: float = 30, retries: int = 2, **options: Any
    ) -> None:
        """`url` and `token` default to PREFSITE_URL and PREFSITE_TOKEN. Other options go to httpx's client."""
        url, token = _setting(url, "url"), _setting(token, "token")
        if not url.startswith(("http://", "https://")):
            raise ValueError("Prefsite's URL must begin with http:// or https://.")
        self._timeout, self._retries = timeout, retries
        self._http: Http = self._http_class(base_url=f"{url.rstrip('/')}/api/v1/", timeout=timeout, **options)
        self._http.headers["Authorization"] = f"Bearer {token}"

    def _pause_or_raise(self, call: Call[Any], error: Unavailable, attempt: int) -> float:
        if attempt >= self._retries or not call.may_retry(error) or (error.retry_after or 0) > self._timeout:
            raise error
        return pause_after(error, attempt)


class SyncSender(Sender[httpx.Client]):
    _http_class = httpx.Client

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _send(self, call: Call[T], attempt: int = 0) -> T:
        try:
            with _as_unavailable():
                return call.read(self._http.send(call.request(self._http)))
        except Unavailable as error:
            time.sleep(self._pause_or_raise(call, error, attempt))
        return self._send(call, attempt + 1)

    def _list(self, call: Call[Any] | None) -> Iterator[Any]:
        while call:
            page = self._send(call)
            yield from page["results"]
            call = call.following(page)


class AsyncSender(Sender[httpx.AsyncClient]):
    _http_class = httpx.AsyncClient

    async def aclose(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.aclose()

    async def _send(self, call: Call[T], attempt: int = 0) -> T:
        try:
            with _as_unavailable():
                return call.read(await self._http.send(call.request(self._http)))
        except Unavailable as error:
            await anyio.sleep(self._pause_or_raise(call, error, attempt))
        return await self._send(call, attempt + 1)

    async def _list(self, call: Call[Any] | None) -> AsyncIterator[Any]:
        while call:
            page = await self._send(call)
            for result in page["results"]:
                yield result
            call = call.following(page)


class operation(Generic[P, T]):
    """Turns a method that describes a call into one that sends it, and is awaited on an async client."""

    def __init__(self, describe: Callable[Concatenate[Any, P], Call[T]]) -> None:
        self._describe = describe

    @overload
    def __get__(self, client: SyncSender, owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, client: AsyncSender, owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, client: Any, owner: type) -> Any:
        return _chained(self._describe.__get__(client), client._send) if client else self._describe


class listing(Generic[P, T]):
    """The same for a list: the method gives an iterator, or an async one, which fetches each page when it is needed."""

    def __init__(self, describe: Callable[Concatenate[Any, P], Call[list[T]]]) -> None:
        self._describe = describe

    @overload
    def __get__(self, client: SyncSender, owner: type) -> Callable[P, Iterator[T]]: ...
    @overload
    def __get__(self, client: AsyncSender, owner: type) -> Callable[P, AsyncIterator[T]]: ...
    def __get__(self, client: Any, owner: type) -> Any:
        return _chained(self._describe.__get__(client), client._list) if client else self._describe


def _chained(describe: Callable[..., Call[Any]], send: Callable[[Call[Any]], Any]) -> Callable[..., Any]:
    return wraps(describe)(lambda *args, **kwargs: send(describe(*args, **kwargs)))


@contextmanager
def _as_unavailable() -> Iterator[None]:
    try:
        yield
    except httpx.RequestError as error:
        raise Unavailable(f"Prefsite did not answer: {type(error).__name__}: {error}") from error


def _setting(value: str | None, name: str) -> str:
    variable = f"PREFSITE_{name.upper()}"
    if found := (os.environ.get(variable, "") if value is None else value).strip():
        return found
    raise ValueError(f"Pass Prefsite's {name}, or set {variable}.")
