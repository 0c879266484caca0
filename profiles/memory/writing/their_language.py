"""Words that Prefsite itself writes into a person's memory are in their language, whoever's request it is."""

from collections.abc import Iterable
from contextlib import suppress

from django.utils import translation

from profiles.access.reach import Access
from profiles.index.cache import index_of
from profiles.memory.reading.precedence import by_precedence

LANGUAGE = "language/language"


def first_translated(languages: Iterable[str]) -> str | None:
    """As Django names it, so `zh-CN` gives `zh-hans`."""
    for language in languages:
        with suppress(LookupError):
            return translation.get_supported_language_variant(language)
    return None


def in_their_language(access: Access) -> translation.override:
    """The one that they chose, or else their app's. A request's own language counts only if it is theirs."""
    held = by_precedence(each for each in index_of(access.profile).group(LANGUAGE) if each.is_active)
    chosen = [each.content.setting.value for each in held if each.content.setting and not each.content.scenes]
    language = first_translated([*chosen[:1], access.profile.details.locale])
    return translation.override(language or (translation.get_language() if access.by_person else None))
