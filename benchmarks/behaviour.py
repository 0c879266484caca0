"""How often the behaviour that is applied is right: `python -m benchmarks.behaviour [--people N] [--seed N]`.

Invented people are played through the real operations for 90 days. Each has seven traits, in two languages and two
scenes, with about one event a day for each. Two traits change between days 35 and 65, and one is random. Of the other
events, 20% contradict the habit. The thresholds were chosen on other seeds of the same simulation.
"""

import argparse
import os
from statistics import mean
from tempfile import TemporaryDirectory

import django


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with TemporaryDirectory() as home:
        os.environ.update(PREFSITE_HOME=home, DJANGO_SETTINGS_MODULE="prefsite.settings")
        django.setup()
        from benchmarks.behaviour_simulation import simulate
        from prefsite.startup import prepare_database

        prepare_database()
        scores = simulate(people=options.people, seed=options.seed)
    for name, hits in sorted(scores.items(), reverse=True):
        print(f"{name}: {mean(hits):.1%} of {len(hits)}")


if __name__ == "__main__":
    main()
