"""Another program's ids for the run, agent and app that a memory came from. They are kept in its metadata."""

from string import ascii_lowercase, digits

from profiles.language.secrets import without_secrets
from profiles.models import Installation

LABELS = ("run_id", "agent_id", "app_id")
AS_LETTERS = str.maketrans(digits, ascii_lowercase[-len(digits) :])


def stored_label(label: str) -> str:
    """A random id can look like a key, which is never stored. A keyed hash then stands in, so that filters work."""
    if without_secrets(label) == label:
        return label
    return f"hashed-{Installation.key().digest('label', label)[:16].translate(AS_LETTERS)}"
