"""What a language model is to Prefsite. PREFSITE_LLM names a class of this shape, which takes no arguments."""

from enum import StrEnum
from typing import Any, Protocol

Schema = dict[str, Any]


class LanguageModel(Protocol):
    def complete(self, *, instructions: str, text: str) -> str:
        """The model's whole answer. Any exception but `Dropped` counts as `Unavailable`.

        If it also has a parameter named `schema`, that is given the JSON schema of an answer that must be JSON.
        """


def object_of(**properties: Schema) -> Schema:
    """OpenAI's strict mode needs every property to be required, and no other to be allowed."""
    return {"type": "object", "properties": properties, "required": [*properties], "additionalProperties": False}


class Unavailable(Exception):
    """There was no answer, and there may be one later."""

    def __init__(self, *, wait: float = 0) -> None:
        super().__init__()
        self.wait = wait


class Check(StrEnum):
    """Why something that the model said, or was asked for, came to nothing."""

    UNAVAILABLE = "unavailable"  # three retries failed, after 10, 20 and 40 seconds or as Retry-After asked
    REJECTED = "rejected"  # a 4xx other than 408 and 429, as for a wrong key
    REFUSED = "refused"  # the model declined
    CUT_OFF = "cut_off"  # it ran out of tokens
    FORMAT = "format"  # it gave no JSON of the right shape
    STALE = "stale"  # a source changed meanwhile, or the person opted out
    QUOTE = "quote"  # a quote is not the person's words
    SECRET = "secret"
    LANGUAGE = "language"  # this and the next three differ from the sources'
    NAMES = "names"
    NUMBERS = "numbers"
    NEGATION = "negation"
    SUBJECT = "subject"  # a claim is about someone else
    MEANING = "meaning"  # it has words that its sources lack, or a wording drops or reorders some
    KNOWN = "known"  # it repeats or contradicts what is held
    UNWANTED = "unwanted"  # it is barred


class Dropped(Exception):
    def __init__(self, check: Check) -> None:
        super().__init__(check)
        self.check = check
