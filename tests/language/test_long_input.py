"""A pattern that took more than linear time would not finish these in any test run."""

import pytest

from profiles.language.clauses import split
from profiles.language.secrets import without_secrets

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
