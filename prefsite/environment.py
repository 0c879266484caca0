"""Read settings from the environment, strictly."""

import json
import os
import re
from collections.abc import Callable
from datetime import time
from pathlib import Path
from typing import TypeVar

from django.core.exceptions import ImproperlyConfigured

Value = TypeVar("Value")


def setting(name: str, parse: Callable[[str], Value], default: str, expected: str) -> Value:
    """The parsed value of NAME, or of the file that NAME_FILE names. A bad one stops the start."""
    try:
        if path := os.environ.get(f"{name}_FILE"):
            return parse(Path(path).read_text(encoding="utf-8-sig").strip())
        return parse(os.environ.get(name) or default)
    except OSError as error:
        raise ImproperlyConfigured(f"{name}_FILE names a file that cannot be read: {error}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise ImproperlyConfigured(f"{name} must be {expected}. ({error})") from error


def boolean(text: str) -> bool:
    return {"true": True, "1": True, "false": False, "0": False}[text.lower()]


def colour(text: str) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", text):
        raise ValueError(f"{text} is not one")
    return text


def image_file(text: str) -> Path | None:
    path = Path(text).expanduser()
    if text and not (path.is_file() and path.suffix.lower() in (".png", ".jpg", ".jpeg", ".webp", ".svg")):
        raise ValueError(f"{text} is not one")
    return path if text else None


def hour(text: str) -> int:
    return time(int(text)).hour


def names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def table_of(parse: Callable[[str], Value]) -> Callable[[str], dict[str, Value]]:
    return lambda text: {name: parse(value) for name, value in dict(json.loads(text)).items()}


def origin(text: str) -> str:
    scheme, _, host = text.rstrip("/").partition("://")
    if text and (scheme not in ("http", "https") or not host or "/" in host):
        raise ValueError(f"{text} is not one")
    return text.rstrip("/")


def private_folder(text: str) -> Path:
    folder = Path(text).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(error) from error
    return folder
