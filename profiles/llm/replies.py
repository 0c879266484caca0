"""A real reply for "Try it"."""

from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.errors import Refusal
from profiles.language.secrets import without_secrets
from profiles.llm.endpoint import complete, is_on_for
from profiles.llm.interface import Check, Dropped, Unavailable

INSTRUCTIONS = "You are a helpful assistant. Answer in a few sentences."


def reply(access: Access, *, message: str, prompt: str) -> str | None:
    """`prompt` is the block that `recall` gave. None when there is no model, or the person has opted out."""
    if not is_on_for(access.profile):
        return None
    try:
        return complete(instructions=f"{INSTRUCTIONS}\n{prompt}", text=without_secrets(message))
    except Unavailable as error:
        raise Refusal(_("The language model did not answer. Try again in a moment.")) from error
    except Dropped as error:
        if error.check == Check.REJECTED:
            raise Refusal(_("The language model is not set up correctly. Tell whoever runs this site.")) from error
        raise Refusal(_("The language model declined to answer, or did not finish.")) from error
