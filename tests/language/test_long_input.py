"""A pattern that took more than linear time would not finish these in any test run."""

import re
from functools import partial

import pytest

from profiles.language.claims import claim_of
from profiles.language.clauses import split
from profiles.language.reading import Reading
from profiles.language.rules import spoken_rule
from profiles.language.secrets import without_secrets
from tests.language.provoking import NEVER_SEARCHED, apply, everywhere, giving_up_after, provocations, provoke

RUNS = [
    "a",
    "1 ",
    '"',
    "' a",
    "password ",
    "密码",
    "他，好，",
    "```",
    "http://a:",
    "if I were ",
    "when x, I ",
    "and [removed]",
]


@pytest.mark.parametrize("run", RUNS)
def test_a_long_run_of_one_thing_hides_no_secret_before_it(run):
    cleaned = without_secrets("I keep bees. My PIN is 4829.\n" + run * (100_000 // len(run)))
    assert "4829" not in cleaned
    assert split(cleaned).clauses[0].text == "I keep bees"


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (split, "哈" * 10**6 + "好"),
        (split, "'" * 10**6),
        (partial(spoken_rule, instruction=""), "please " * 10**5),
        (partial(claim_of, reading=Reading("")), "刚" * 100),
        (partial(claim_of, reading=Reading("")), "其实" * 30_000),
    ],
    ids=["laughter", "quotation marks", "please", "a word that is also half of one", "adverbs"],
)
def test_what_once_backtracked_for_hours_finishes(read, text):
    with giving_up_after(60):
        read(text)


def test_no_pattern_stalls_on_a_text_that_is_built_from_its_own_parts():
    """At this length only what is worse than quadratic shows. `growth.py` finds the rest."""
    patterns, stalled = everywhere(), []
    assert {"secrets.password", "voice.MARKED_UP", "lists.MARKER", *NEVER_SEARCHED} <= {*patterns.values()}
    for pattern, name in patterns.items():
        for start, run in provocations(pattern):
            try:
                with giving_up_after(10):
                    apply(name, pattern, provoke(start, run, 300))
            except TimeoutError:
                stalled.append((name, start, run))
                break
    assert stalled == []


def test_such_a_text_does_stall_a_bad_pattern():
    bad = re.compile("go(?:b|c|aa|a)*!")
    assert ("go", "a") in provocations(bad)
    with pytest.raises(TimeoutError), giving_up_after(0.1):
        apply("bad", bad, provoke("go", "a", 300))
