"""What `prefsite check --deploy` asks for, beyond Django's own checks."""

from typing import Any

from django.conf import settings
from django.core import checks


@checks.register(checks.Tags.security, deploy=True)
def master_key_is_given(**arguments: Any) -> list[checks.Warning]:
    warning = checks.Warning(
        "The master key is kept in PREFSITE_HOME, so a copy of that folder can be read.",
        hint="Move keys/master.key elsewhere, and name it in PREFSITE_MASTER_KEY_FILE.",
        id="prefsite.W001",
    )
    return [] if settings.PREFSITE_MASTER_KEY else [warning]


@checks.register(checks.Tags.security, deploy=True)
def address_is_https(**arguments: Any) -> list[checks.Warning]:
    warning = checks.Warning(
        "PREFSITE_URL is not an https: address.",
        hint="Put the site behind HTTPS and set it. That also turns on secure cookies, the redirect and HSTS.",
        id="prefsite.W002",
    )
    return [] if settings.PREFSITE_URL.startswith("https:") else [warning]
