"""Any OpenAI-compatible endpoint, and whether there is a model at all."""

import asyncio
import logging
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from profiles.llm.interface import Check, Dropped, LanguageModel, Unavailable
from profiles.models import Profile

BUILT_IN = f"{__name__}.Endpoint"
MOST_TOKENS = 1000
logger = logging.getLogger(__name__)


class Endpoint:
    def complete(self, *, instructions: str, text: str) -> str:
        # The client's own time-out starts again with each byte, so only cancelling it limits the whole call.
        return asyncio.run(self._complete(instructions, text))

    async def _complete(self, instructions: str, text: str) -> str:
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
        try:
            async with client, asyncio.timeout(settings.PREFSITE_LLM_SECONDS):
                completion = await client.chat.completions.create(
                    model=settings.PREFSITE_LLM_MODEL,
                    messages=[{"role": "system", "content": instructions}, {"role": "user", "content": text}],
                    max_completion_tokens=MOST_TOKENS,
                    extra_headers=headers,
                )
        except openai.APIStatusError as error:
            logger.warning("The language model's endpoint answered %d", error.status_code)
            raise Unavailable(wait=_seconds(error.response.headers.get("Retry-After", "0"))) from error
        choice = completion.choices[0]
        if choice.finish_reason == "length":
            raise Dropped(Check.CUT_OFF)
        if choice.finish_reason == "content_filter" or not choice.message.content:
            raise Dropped(Check.REFUSED)
        return choice.message.content


def endpoint_name() -> str | None:
    """Where a person's words would go, fit to be shown to them. None when there is no model."""
    if not settings.PREFSITE_LLM_URL:
        return None if settings.PREFSITE_LLM == BUILT_IN else settings.PREFSITE_LLM
    # Only the host, since a key can stand in any other part of an address.
    host = urlsplit(settings.PREFSITE_LLM_URL).netloc.rpartition("@")[2]
    return f"{host} ({settings.PREFSITE_LLM_MODEL})" if settings.PREFSITE_LLM_MODEL else host


def is_on_for(profile: Profile) -> bool:
    return endpoint_name() is not None and profile.details.privacy.allows_llm


def complete(*, instructions: str, text: str) -> str:
    try:
        model: LanguageModel = import_string(settings.PREFSITE_LLM)()
        return model.complete(instructions=instructions, text=text).encode(errors="replace").decode().strip()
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
