"""Read settings from the environment, strictly.

Not django-environ, which reads a mistyped "true" as false, and a secret that begins with $ as another variable's name.
"""

import base64
import json
import os
import re
from collections.abc import Callable
from datetime import time
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import dj_database_url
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


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(f"{text} is not one")
    return int(text)


def reasoning_effort(text: str) -> str:
    if text not in ("", "none", "minimal", "low", "medium", "high", "xhigh", "max"):
        raise ValueError(f"{text} is not one")
    return text


def names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def table_of(parse: Callable[[str], Value]) -> Callable[[str], dict[str, Value]]:
    return lambda text: {name: parse(value) for name, value in dict(json.loads(text)).items()}


def origin(text: str) -> str:
    scheme, _, host = text.rstrip("/").partition("://")
    if text and (scheme not in ("http", "https") or not host or "/" in host):
        raise ValueError(f"{text} is not one")
    return text.rstrip("/")


def web_address(text: str) -> str:
    """Its error leaves out the text, which may hold a password."""
    parts = urlsplit(text)
    if text and not (parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and text.isprintable()):
        raise ValueError("it is not an http or https address")
    return text


def webhook_secret(text: str) -> bytes:
    secret = base64.b64decode(text.removeprefix("whsec_"), validate=True)
    if text and not 24 <= len(secret) <= 64:
        raise ValueError(f"it has {len(secret)} bytes")
    return secret


def postgresql(text: str) -> dict[str, Any]:
    """Its errors leave out the text, which holds a password."""
    if not text:
        return {}
    database = dj_database_url.parse(text, conn_max_age=None, conn_health_checks=True)
    if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
        raise ValueError("it names no PostgreSQL database; for SQLite, leave it unset")
    _require_extra("DATABASE_URL", "psycopg")
    return {**database, "OPTIONS": {"connect_timeout": 5, **database.get("OPTIONS", {})}}


def redis_url(text: str) -> str:
    if text:
        if not re.fullmatch(r"rediss?://([^/?#]*@)?([\w.-]+|\[[\w:]+\])(:\d{1,5})?(/\d*)?(\?.*)?", text):
            raise ValueError("it is not one; a password must be percent-encoded")
        _require_extra("REDIS_URL", "redis")
    return _verifying(text) if text.startswith("rediss:") else text


def _verifying(url: str) -> str:
    """Celery verifies no certificate unless the address asks it to, nor if it cannot read what is asked."""
    address, _, query = url.partition("?")
    options = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"} | dict(parse_qsl(query))
    if options["ssl_cert_reqs"] not in ("required", "optional", "none"):
        raise ValueError("its ssl_cert_reqs must be required, optional or none")
    return f"{address}?{urlencode(options, quote_via=quote)}"


def _require_extra(name: str, module: str) -> None:
    if not find_spec(module):
        raise ImproperlyConfigured(f"{name} needs {module}. Install Prefsite with its extra, as prefsite[scale].")


def private_folder(text: str) -> Path:
    folder = Path(text).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(error) from error
    return folder
