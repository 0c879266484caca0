"""This app's settings, as the objects that they describe."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.module_loading import import_string

from profiles.language.encoding.store import ModelStore
from profiles.language.judge import Judge
from profiles.language.keys import KNOWN_KEYS, KnownKey
from profiles.language.reader import Models, Reader
from profiles.tuning import Tuning


def tuning() -> Tuning:
    found: Tuning = settings.PREFSITE_TUNING
    return found


def known_keys() -> dict[str, KnownKey]:
    return {**settings.PREFSITE_KNOWN_KEYS, **KNOWN_KEYS}


def reader() -> Reader:
    return Reader(_models(), tuning())


def judge() -> Judge:
    return _models().judge


def extractors() -> list[Callable[..., Any]]:
    return plug_ins("PREFSITE_EXTRACTORS")


def plug_ins(setting: str) -> list[Any]:
    try:
        return [import_string(path) for path in getattr(settings, setting)]
    except ImportError as error:
        raise ImproperlyConfigured(f"{setting} names something that cannot be imported: {error}") from error


@cache
def _models() -> Models:
    return Models(ModelStore.from_environment())
