"""A detector is a function from an `Act` to its `Sign`s. PREFSITE_DETECTORS names an operator's own."""

import logging
from collections.abc import Iterator
from dataclasses import replace

from profiles.behaviour.detectors import (
    comments,
    confirmation,
    imports,
    indentation,
    line_length,
    naming,
    tool,
    verbosity,
)
from profiles.behaviour.signs import Act, Detector, Sign
from profiles.conf import known_keys, plug_ins
from profiles.language.keys import Setting

BUILT_IN = (naming, indentation, comments, imports, line_length, tool, verbosity, confirmation)

logger = logging.getLogger(__name__)


def signs_in(act: Act) -> list[Sign]:
    """At most one for each habit. An operator's detector that fails is logged, and costs the others nothing."""
    found = [sign for module in BUILT_IN for sign in module.detect(act)]
    for detector in plug_ins("PREFSITE_DETECTORS"):
        try:
            found += list(_checked(detector, act))
        except Exception:
            logger.exception("The detector %s failed", getattr(detector, "__qualname__", type(detector)))
    return list({(sign.type, sign.context): sign for sign in found}.values())


def _checked(detector: Detector, act: Act) -> Iterator[Sign]:
    for sign in detector(act):
        setting = Setting.named(sign.key, str(sign.value))
        known = known_keys().get(setting.name)
        yield replace(sign, value=known.clean(setting.value) if known else setting.value, text=str(sign.text))
