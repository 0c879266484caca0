"""List the patterns whose time grows faster than their text. It is timed, and so no test.

DJANGO_SETTINGS_MODULE=tests.settings .venv/bin/python -m tests.language.growth
"""

import sys
import time

import django

from tests.language.provoking import apply, everywhere, giving_up_after, provocations, provoke

LENGTHS = (1000, 4000, 16_000, 64_000)
"""Four times the text takes a linear pattern four times as long, and a quadratic one sixteen."""
MOST_GROWTH = 8
TOO_QUICK_TO_TELL = 0.0002


def is_linear(name, pattern, start, run):
    before = None
    for length in LENGTHS:
        text, started = provoke(start, run, length), time.thread_time()
        try:
            with giving_up_after(5):
                apply(name, pattern, text)
        except TimeoutError:
            return False
        seconds = time.thread_time() - started
        if before and (seconds < TOO_QUICK_TO_TELL or seconds < MOST_GROWTH * before):
            return True
        before = seconds
    return False


def main():
    django.setup()
    patterns, slow = everywhere(), []
    for pattern, name in patterns.items():
        if found := next((each for each in provocations(pattern) if not is_linear(name, pattern, *each)), None):
            slow.append(f"{name}: {found[0]!r}, then a run of {found[1]!r}")
    texts = sum(len(provocations(pattern)) for pattern in patterns)
    sys.stdout.write(f"{len(patterns)} patterns, {texts} texts, {len(slow)} worse than linear\n")
    sys.exit("\n".join(slow) or None)


if __name__ == "__main__":
    main()
