"""Measure Prefsite beside mem0, as it grows, and for quality. docs/benchmarks.md has the method."""

import argparse
import tempfile
from pathlib import Path

from benchmarks import (
    consolidation,
    deletions,
    fairness,
    growth,
    heavy,
    histories,
    load,
    notes,
    peer,
    quality,
    returning,
    speed,
)

ALONE = {
    "growth": growth,
    "returning": returning,
    "heavy": heavy,
    "fairness": fairness,
    "load": load,
    "consolidation": consolidation,
    "deletions": deletions,
}
"""Those that need neither mem0 nor data."""
PARTS = ("speed", "notes", "histories", *ALONE, "quality")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="run just this part; may be repeated")
    parser.add_argument("--data", type=Path, help="a folder of labelled data; without it, quality is not measured")
    parser.add_argument(
        "--mem0",
        type=Path,
        default=Path(".venv-mem0"),
        help="mem0's environment, made if absent (default: %(default)s)",
    )
    options = parser.parse_args()
    parts = options.only or PARTS
    if options.only and "quality" in parts and not options.data:
        parser.error("quality needs --data")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if {"speed", "notes", "histories"} & set(parts):
            peer.install(options.mem0)
        if "speed" in parts:
            speed.measure(folder, options.mem0)
        if "notes" in parts:
            notes.measure(folder, options.mem0)
        if "histories" in parts:
            histories.measure(folder, options.mem0, options.data)
        for name, part in ALONE.items():
            if name in parts:
                part.measure(folder)
        if "quality" in parts and options.data:
            quality.measure(folder, options.data)


if __name__ == "__main__":
    main()
