"""A pause or a deletion covers the claim, not only its wording."""

from uuid import UUID

import pytest

from profiles.memory.privacy.deleting import delete
from profiles.memory.writing.editing import pause
from profiles.memory.writing.remembering import remember
from tests.time_travel import ago

WORDINGS = [
    ("I live in Lisbon", "I'm based in Lisbon"),
    ("I live in Lisbon", "我住在里斯本"),
    ("我对花生过敏", "I'm allergic to peanuts"),
    ("I collect antique maps", "I'm a collector of antique maps"),
]


def withheld(kim, how, text):
    how(kim.person(), UUID(kim.say(text)[0]["id"]))


@pytest.mark.parametrize(("text", "other"), WORDINGS)
def test_a_pause_holds(kim, text, other):
    withheld(kim, pause, text)
    kim.say(other)
    assert kim.texts("all") == []


@pytest.mark.parametrize(("text", "other"), WORDINGS[::2])
def test_older_or_resent_words_stay_out_after_a_deletion(kim, seeded_likenesses, text, other):
    withheld(kim, delete, text)
    kim.say(other, occurred_at=ago(days=3))
    history = [{"role": "user", "content": other}, {"role": "user", "content": "Thanks!"}]
    kim.call("POST", "/conversations", {"messages": history})
    assert kim.texts("all") == []


@pytest.mark.parametrize(
    ("text", "other", "is_barred"),
    [
        ("I live in Lisbon", "I live in Porto", False),
        ("I'm allergic to peanuts", "I'm allergic to walnuts", False),
        ("I like tennis", "I like badminton", False),
        ("我对核桃过敏", "我对青霉素过敏", False),
        ("My daughter is in kindergarten", "My niece is in kindergarten", False),
        ("I like jazz", "I enjoy jazz music", True),
        ("I enjoy jazz music", "I like jazz", True),
        ("My daughter is in kindergarten", "My little girl goes to kindergarten", True),
    ],
)
def test_a_deletion_spares_another_value_and_another_relative(kim, seeded_likenesses, text, other, is_barred):
    withheld(kim, delete, text)
    assert kim.request("POST", "/memories", {"text": other}).status_code == (409 if is_barred else 201)


def test_an_agents_note_cannot_echo_it(kim):
    withheld(kim, delete, "I live in Lisbon")
    assert kim.request("POST", "/memories", {"text": "User is based in Lisbon"}).status_code == 409


def test_other_claims_and_words_said_anew_get_in(kim):
    withheld(kim, delete, "I live in Lisbon")
    kim.say("I love Portuguese food", occurred_at=ago(days=3))
    kim.say("I'm based in Lisbon")
    assert kim.texts() == ["I love Portuguese food", "I'm based in Lisbon"]


def test_the_persons_own_write_lifts_the_bar(kim):
    withheld(kim, delete, "I live in Lisbon")
    remember(kim.person(), text="I live in Lisbon")
    assert [each["change"] for each in kim.say("I'm based in Lisbon", occurred_at=ago(days=3))] == ["reinforced"]


def test_it_lifts_the_bar_on_a_translation_too(kim):
    withheld(kim, delete, "I live in Lisbon")
    remember(kim.person(), text="I live in Lisbon")
    assert kim.request("POST", "/memories", {"text": "我住在里斯本"}).status_code in (200, 201)


def test_another_of_a_series_ends_nothing(kim):
    texts = [f"User owns stamp number {number}" for number in (0, 10, 30)]
    for text in texts:
        kim.note(text)
    assert sorted(kim.texts()) == texts
