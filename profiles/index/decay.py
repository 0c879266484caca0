"""How much of a memory is left after some days. Computed when read, so no job can apply it twice."""

import re
from collections.abc import Callable

Decay = Callable[[float], float]
FORM = re.compile(r"none|linear:(?P<days>[1-9]\d{0,4})|weekly:(?P<rate>0?\.\d{1,6}|0|1(?:\.0+)?)", re.ASCII)


def linear(days: float) -> Decay:
    return lambda age: max(1 - age / days, 0)


def weekly(rate: float) -> Decay:
    return lambda age: float((1 - rate) ** (age / 7))


def parse_decay(text: str) -> Decay | None:
    if not (found := FORM.fullmatch(text)):
        raise ValueError("not none, linear:DAYS or weekly:RATE")
    return linear(int(found["days"])) if found["days"] else weekly(float(found["rate"])) if found["rate"] else None
