"""The client of Prefsite. The adapters are in `openai`, `langgraph` and `agents`, and each needs that framework."""

from prefsite_client.chat import ChatMemory
from prefsite_client.client import AsyncPrefsite, Prefsite
from prefsite_client.errors import PrefsiteError, Refused, Unavailable

__all__ = ["AsyncPrefsite", "ChatMemory", "Prefsite", "PrefsiteError", "Refused", "Unavailable"]
