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

    UNAVAILABLE = "unavailable"
    REJECTED = "rejected"
    REFUSED = "refused"
    CUT_OFF = "cut_off"
    FORMAT = "format"
    STALE = "stale"
    QUOTE = "quote"
    SECRET = "secret"
    LANGUAGE = "language"
    NAMES = "names"
    NUMBERS = "numbers"
    NEGATION = "negation"
    SUBJECT = "subject"
    MEANING = "meaning"
    KNOWN = "known"
    UNWANTED = "unwanted"


class Dropped(Exception):
    def __init__(self, check: Check) -> None:
        super().__init__(check)
        self.check = check
