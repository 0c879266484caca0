"""What the judge's findings come to: a replacement, a question, or nothing."""

from uuid import UUID

import pytest
from django.utils import timezone

from audit.quality.tallies import judge_bands
from profiles.memory.history.undoing import undo
from profiles.memory.privacy.deleting import delete
from profiles.memory.writing.editing import Edit, edit, pause
from profiles.memory.writing.remembering import remember
from profiles.questions.answering import answer
from profiles.questions.listing import questions_of
from profiles.transfer.export import export_json
from profiles.transfer.importing import import_file
from profiles.transfer.surveying import Choice
from tests.time_travel import ago

FAMILY = "I live in Ghent with my wife and our twins"
MOVE = "We moved to Utrecht"


@pytest.fixture
def never_sure(tune):
    tune(ending_chance=1.1)


def said(kim, text, **fields):
    return UUID(kim.say(text, **fields)[0]["id"])


def questions(kim):
    return kim.call("GET", "/questions")["results"]


def test_a_change_in_passing_ends_a_memory_with_the_words_that_told_it(kim):
    kim.say("I drive a Skoda Octavia")
    touched = kim.say("sold the skoda on saturday, how do i cancel the insurance?")
    assert sorted(each["change"] for each in touched) == ["added", "replaced"]
    [news] = kim.texts()
    assert "sold the skoda" in news
    assert "insurance" not in news


def test_a_turn_that_ends_nothing_leaves_nothing(kim):
    kim.say("I drive a Skoda Octavia")
    assert kim.say("how much would a skoda octavia sell for these days?") == []
    assert (kim.texts("all"), questions(kim)) == (["I drive a Skoda Octavia"], [])


@pytest.mark.parametrize(
    ("old", "new"), [("I live in Lisbon", "我上个月搬到马德里了"), ("我每天抽烟", "I quit smoking")]
)
def test_a_change_is_noticed_across_languages(kim, old, new):
    kim.say(old)
    kim.say(new)
    assert old not in kim.texts() or old in questions(kim)[0]["text"]


@pytest.mark.parametrize(
    "turn",
    [
        'Proofread this for my cousin: "I sold the Skoda and I cycle everywhere now."',
        "Don't remember this: I sold the Skoda",
    ],
)
def test_words_that_are_not_theirs_or_not_to_be_kept_end_nothing(kim, turn):
    kim.say("I drive a Skoda")
    kim.say(turn)
    assert (kim.texts("all"), questions(kim)) == (["I drive a Skoda"], [])


def test_a_doubt_is_one_question_and_agents_get_both_wordings_until_it_is_answered(kim, never_sure):
    old, new = said(kim, "I live in Ghent", occurred_at=ago(days=90)), said(kim, "I moved to Utrecht")
    kim.say("I'm living in Rotterdam now")
    [question] = [each for each in questions(kim) if "Ghent" in each["text"]]
    assert "I moved to Utrecht" in question["text"]
    context = kim.context("What's on in Ghent, where I live?")
    [given] = [each for each in context["memories"] if each["id"] == str(old)]
    assert given["doubted_by"] == {"id": str(new), "text": "I moved to Utrecht"}
    [line] = [each for each in context["prompt"].splitlines() if "Ghent" in each]
    assert "possibly out of date" in line
    assert "I moved to Utrecht" in line
    answer(kim.person(), UUID(question["id"]), "both")
    assert '"I live in Ghent" (' + ago(days=90)[:10] + ")" in kim.context("What's on in Ghent, where I live?")["prompt"]


def test_newer_words_that_an_agent_may_not_see_are_not_set_beside_the_older(kim, other_agent, never_sure):
    kim.say("I live in Ghent")
    edit(kim.person(), said(kim, "I moved to Utrecht"), Edit(sensitive=True))
    prompt = other_agent.context("What's on in Ghent, where I live?")["prompt"]
    assert "Ghent" in prompt
    assert "Utrecht" not in prompt
    assert "out of date" not in prompt


@pytest.mark.parametrize("choice", ["no", "both"])
def test_the_same_words_do_not_raise_an_answered_question_again(kim, never_sure, tune, choice):
    kim.say("I live in Ghent")
    kim.say("I moved to Utrecht")
    kim.call("POST", f"/questions/{questions(kim)[0]['id']}/answer", {"choice": choice})
    tune(ending_chance=0.5)
    kim.say("I moved to Utrecht")
    kim.call("POST", "/consolidate", {})
    assert questions(kim) == []
    assert "I live in Ghent" in kim.texts()


def test_an_allergy_a_pin_and_what_the_person_set_are_only_asked_about(kim):
    kim.say("I'm allergic to eggs")
    edit(kim.person(), said(kim, "I drive a Skoda"), Edit(pinned=True))
    remember(kim.person(), text="I live in Ghent")
    for news in ("I'm not allergic to eggs any more", "I sold the Skoda", "I moved to Utrecht"):
        kim.say(news)
    assert {"I'm allergic to eggs", "I drive a Skoda", "I live in Ghent"} <= set(kim.texts())
    assert len(questions_of(kim.person())) == 3


def test_a_move_ends_the_town_and_leaves_the_family_and_undo_joins_them_again(kim):
    whole = UUID(kim.note(FAMILY)["id"])
    kim.say(MOVE)
    assert kim.texts() == ["I live with my wife and our twins", MOVE]
    undo(kim.person(), whole)
    assert kim.texts() == [FAMILY]


def test_a_yes_ends_only_that_part_too(kim, never_sure):
    kim.note(FAMILY)
    kim.say(MOVE)
    answer(kim.person(), questions_of(kim.person())[0].id, "yes")
    assert kim.texts() == ["I live with my wife and our twins", MOVE]


@pytest.mark.parametrize("withhold", [pause, delete])
@pytest.mark.parametrize("is_moved", [False, True])
def test_withholding_what_was_left_reaches_the_memory_that_it_was_cut_from(kim, withhold, is_moved):
    kim.note(FAMILY)
    kim.say(MOVE)
    if is_moved:
        exported, kim = export_json(kim.person()), kim.about("lee")
        import_file(kim.person(), lambda: [exported], Choice(), lambda done, total: None)
    withhold(kim.person(), UUID(next(each["id"] for each in kim.memories() if "twins" in each["text"])))
    assert "twins" not in kim.exported()
    assert kim.texts() == [MOVE]


def test_a_new_job_replaces_the_role_and_its_workplace(kim):
    kim.say("I'm a receptionist")
    kim.say("I work at Harbour Dental")
    kim.say("I changed jobs, I'm a bus driver for Arriva now")
    assert kim.texts("replaced") == ["I work at Harbour Dental", "I'm a receptionist"]


@pytest.mark.parametrize("order", [1, -1])
def test_older_words_never_end_newer_ones(kim, order):
    for text, days in [("I live in Ghent", 300), ("I moved to Utrecht", 30)][::order]:
        kim.say(text, occurred_at=ago(days=days))
    assert kim.texts() == ["I moved to Utrecht"]


def test_not_even_a_newer_note(kim):
    kim.note("User moved to Utrecht")
    kim.say("I live in Ghent", occurred_at=ago(days=300))
    assert kim.texts() == ["User moved to Utrecht"]


def test_a_restatement_is_evidence_and_can_be_taken_apart(kim):
    first = said(kim, "I'm a vegetarian")
    assert [each["change"] for each in kim.say("I don't eat meat")] == ["reinforced"]
    assert (kim.texts(), kim.texts("merged")) == (["I'm a vegetarian"], ["I don't eat meat"])
    undo(kim.person(), first)
    kim.call("POST", "/consolidate", {})
    assert sorted((each["text"], len(each["evidence"])) for each in kim.memories()) == [
        ("I don't eat meat", 1),
        ("I'm a vegetarian", 1),
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [("I'm allergic to walnuts", "I'm allergic to hazelnuts"), ("I own 2 bikes", "I own 3 bikes")],
)
def test_another_allergy_or_figure_is_no_restatement_at_any_threshold(kim, tune, old, new):
    tune(same_chance=0, doubt_chance=1.1)
    kim.say(old)
    kim.say(new)
    assert kim.texts() == sorted([old, new])


def test_tidying_finds_stale_memories_and_asks_about_five_a_week(kim, tune, monkeypatch):
    tune(doubt_chance=1.1)
    for old, new in [
        ("I live in Ghent", "I moved to Utrecht"),
        ("I drive a Skoda", "I sold the Skoda"),
        ("I smoke", "I quit smoking"),
        ("I play the cello", "I gave up the cello"),
        ("I work at Brill", "I no longer work at Brill"),
        ("I use Vim", "I switched from Vim to Zed"),
        ("I love coffee", "I hate coffee now"),
    ]:
        kim.say(old, occurred_at=ago(days=200))
        kim.say(new)
    tune(doubt_chance=0.5, ending_chance=1.1)
    kim.call("POST", "/consolidate", {})
    assert len(questions(kim)) == 5
    next_week = timezone.now() + timezone.timedelta(days=8)
    monkeypatch.setattr(timezone, "now", lambda: next_week)
    assert len(questions(kim)) == 7


def test_the_admin_sees_what_was_rejected_by_confidence(kim, admin_client, tune):
    ghent = said(kim, "I live in Ghent")
    kim.say("I moved to Utrecht")
    undo(kim.person(), ghent)
    tune(ending_chance=1.1)
    kim.say("I smoke")
    kim.say("I quit smoking")
    answer(kim.person(), questions_of(kim.person())[0].id, "yes")
    bands = judge_bands(since=timezone.now().date())
    assert [[band.acts[act] for band in bands if band.acts[act][0]] for act in range(3)] == [[(1, 1)], [], [(1, 0)]]
    assert "90–100%" in admin_client.get("/admin/quality/").text
