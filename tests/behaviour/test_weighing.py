"""Runs of votes, a letter each. A capital is a choice that failed."""

import pytest

from profiles.behaviour.weighing import Ballot, weigh


def weighed(votes):
    lead = weigh([Ballot(place, vote.lower(), vote.islower()) for place, vote in enumerate(votes)])
    return lead.value, round(lead.confidence, 4)


def applied(votes):
    value, confidence = weighed(votes)
    return value if confidence >= 0.8 else None


@pytest.mark.parametrize("agreeing", [3, 5, 8, 59])
@pytest.mark.parametrize("dissent", ["b", "A"])
def test_a_vote_that_disagrees_or_fails_lowers_it(agreeing, dissent):
    assert weighed("a" * agreeing + dissent)[1] < weighed("a" * agreeing)[1]


@pytest.mark.parametrize(
    ("votes", "habit"),
    [
        ("aaaab" * 12, "a"),
        ("a" * 30 + "bb", "a"),
        ("a" * 30 + "bbb", None),
        ("a" * 55 + "bbbbb", "b"),
        ("aaaab" * 10 + "bbabbbabbb", "b"),
        ("abc" * 10 + "aaaaa", None),
        ("ab" * 20 + "a" * 20, "a"),
        ("A" * 10, None),
    ],
)
def test_it_rides_out_strays_follows_a_change_and_ignores_chance(votes, habit):
    assert applied(votes) == habit


def test_an_operator_can_expect_habits_to_change_more_often(tune):
    votes = "a" * 30 + "bb"
    assert weighed(votes)[0] == "a"
    tune(habit_rethinking=0.3)
    assert weighed(votes)[0] == "b"
