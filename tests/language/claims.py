from functools import cache

from profiles.conf import reader
from profiles.memory.drafting import describe


@cache
def claim(text):
    """As the real reader reads it."""
    return describe(reader().note(text)).claim
