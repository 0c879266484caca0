"""Time things by turns, so that whatever else the machine does falls on all of them alike."""

import time
from collections.abc import Callable
from statistics import median
from typing import Any

Trial = Callable[[], float]
"""Does something once, and gives the seconds that count."""

BURST = 10
PAUSE = 0.2
"""Torch's threads spin for a while after a call, which would be charged to whatever came next."""


def timed(action: Callable[..., Any], *arguments: Any) -> float:
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def medians(rounds: int, **trials: Trial) -> dict[str, float]:
    """In milliseconds. The first round warms up, and does not count."""
    times: dict[str, list[float]] = {name: [] for name in trials}
    for _ in range(rounds + 1):
        for name, trial in trials.items():
            time.sleep(PAUSE)
            times[name] += [trial() for _ in range(BURST)]
    return {name: median(seconds[BURST:]) * 1000 for name, seconds in times.items()}


def compare(measure: str, ours: float, other: float, target: float, unit: str = "ms") -> None:
    """Prints a row of a Markdown table."""
    verdict = "" if ours / other <= target else ", **missed**"
    print(
        f"| {measure} | {ours:,.1f} {unit} | {other:,.1f} {unit} | {ours / other:.2f} | {target}{verdict} |", flush=True
    )


def heading(title: str) -> None:
    print(f"\n| {title} | Prefsite | against | ratio | target |\n|---|---|---|---|---|", flush=True)
