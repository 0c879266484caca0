"""Any OpenAI-compatible endpoint, and whether there is a model at all."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from profiles.llm.completions import content_of, without_thinking
from profiles.llm.dialects import NAMES_CAP, Dialect
from profiles.llm.interface import Check, Dropped, LanguageModel, Schema, Unavailable
from profiles.models import Profile

BUILT_IN = f"{__name__}.Endpoint"
MAY_REFUSE_OPTION = (400, 422, 500, 501)
"""llama-cpp-python answers 500 to an option that it does not know."""
WORTH_RETRYING = (408, 429)
logger = logging.getLogger(__name__)

dialects: dict[tuple[str, str], Dialect] = {}
"""What last worked in this process, by address and model."""


class Endpoint:
    def complete(self, *, instructions: str, text: str, schema: Schema | None = None) -> str:
        # The client's own time-out starts again with each byte, so only cancelling it limits the whole call.
        completion = asyncio.run(self._complete(instructions, text, schema))
        if ((completion.get("usage") or {}).get("completion_tokens") or 0) > settings.PREFSITE_LLM_MAX_TOKENS:
            logger.warning("The language model's endpoint ignores the cap, so only PREFSITE_LLM_SECONDS limits it")
        return content_of(completion["choices"][0], expects_json=schema is not None)

    async def _complete(self, instructions: str, text: str, schema: Schema | None) -> Any:
        import openai  # which takes a second

        key = settings.PREFSITE_LLM_KEY
        client = openai.AsyncOpenAI(
            base_url=settings.PREFSITE_LLM_URL,
            api_key=key or "unused",
            max_retries=0,
            # A redirect would take the text to a host that the person was not told of.
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        # Its default headers include whatever OPENAI_* variables are set, which are meant for another host.
        headers: dict[str, str | openai.Omit] = dict.fromkeys(map(str.lower, client.default_headers), openai.omit)
        headers |= {"Content-Type": "application/json", "Authorization": f"Bearer {key}" if key else openai.omit}
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": text}]

        async def post(options: dict[str, Any]) -> object:
            body = {"model": settings.PREFSITE_LLM_MODEL, "messages": messages, **options}
            return await client.post("/chat/completions", cast_to=object, body=body, options={"headers": headers})

        async with client, asyncio.timeout(settings.PREFSITE_LLM_SECONDS):
            return await _negotiate(post, schema)


async def _negotiate(post: Callable[[dict[str, Any]], Awaitable[object]], schema: Schema | None) -> object:
    """Posts again at once for each option that is refused."""
    import openai

    server = settings.PREFSITE_LLM_URL, settings.PREFSITE_LLM_MODEL
    dialect = first = dialects.get(server, Dialect())
    while True:
        try:
            completion = await post(dialect.options(schema))
            break
        except openai.APIStatusError as error:
            status, complaint = error.status_code, error.response.text
            if status in MAY_REFUSE_OPTION and (plainer := dialect.after(complaint, schema)):
                dialect = plainer
                continue
            # The complaint is not logged, since it may quote what was sent.
            logger.warning("The language model's endpoint answered %d", status)
            if status in WORTH_RETRYING or not 400 <= status < 500:
                raise Unavailable(wait=_seconds(error.response.headers.get("Retry-After", "0"))) from None
            if NAMES_CAP.search(complaint):
                logger.warning("It refuses the cap under either name. Try a lower PREFSITE_LLM_MAX_TOKENS")
                dialects.pop(server, None)  # another model may stand behind the name by now
            raise Dropped(Check.REJECTED) from None
    if first.takes_effort and not dialect.takes_effort:
        logger.warning("The language model's endpoint refuses PREFSITE_LLM_EFFORT, which is no longer sent")
    if dialect != first:
        dialects[server] = dialect
    return completion


def endpoint_name() -> str | None:
    """Where a person's words would go, fit to be shown to them. None when there is no model."""
    if not settings.PREFSITE_LLM_URL:
        return None if settings.PREFSITE_LLM == BUILT_IN else settings.PREFSITE_LLM
    # Only the host, since a key can stand in any other part of an address.
    host = urlsplit(settings.PREFSITE_LLM_URL).netloc.rpartition("@")[2]
    return f"{host} ({settings.PREFSITE_LLM_MODEL})" if settings.PREFSITE_LLM_MODEL else host


def is_on_for(profile: Profile) -> bool:
    return endpoint_name() is not None and profile.details.privacy.allows_llm


def complete(*, instructions: str, text: str, schema: Schema | None = None) -> str:
    try:
        model: LanguageModel = import_string(settings.PREFSITE_LLM)()
        extra = {"schema": schema} if schema and "schema" in inspect.signature(model.complete).parameters else {}
        content = model.complete(instructions=instructions, text=text, **extra)
        return without_thinking(content.encode(errors="replace").decode())
    except (Dropped, Unavailable):
        raise
    except Exception as error:
        logger.warning("The language model gave no answer: %s", type(error).__name__)
        raise Unavailable from error


def _seconds(retry_after: str) -> float:
    """The header holds a number of seconds, or a date."""
    if retry_after.isdecimal():
        return float(retry_after)
    return (parsedate_to_datetime(retry_after) - timezone.now()).total_seconds()
