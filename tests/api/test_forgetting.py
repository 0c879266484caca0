from uuid import UUID

import pytest

from profiles.access.tokens import make_personal_token
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.editing import Edit, edit
from tests.clients import Api
from tests.time_travel import ago
from tests.transfer.files import claude_chat, imported

REMEMBER = "Remember that I keep bees."


def test_a_preview_names_what_would_go_and_changes_nothing(kim):
    kim.say("My sister Dana lives in Oslo. I play the oboe.")
    kim.say("Dana's train was two hours late on Sunday.")
    seen = kim.call("POST", "/forget", {"about": "Dana", "preview": True})
    assert (len(seen["memories"]), len(seen["notes"]), len(kim.texts())) == (1, 1, 2)
    assert kim.call("POST", "/forget", {"about": "Dana"}) == seen
    assert ("Dana" in kim.exported(), kim.texts()) == (False, ["I play the oboe"])


def test_it_spares_what_the_agent_may_not_see_or_change(kim, other_agent):
    kim.say("Dana has diabetes")
    sister = UUID(kim.note("Dana is my sister")["id"])
    edit(kim.person(), sister, Edit(pinned=True))
    assert other_agent.call("POST", "/forget", {"about": "Dana"}) == {"memories": [], "notes": []}
    assert len(memories_of(kim.person())) == 2


def test_it_needs_the_delete_scope_and_a_subject(kim):
    tool = Api(make_personal_token(kim.person(), name="Editor")[1], "me")
    assert tool.request("POST", "/forget", {"about": "Dana"}).status_code == 403
    assert "about" in kim.request("POST", "/forget", {"about": "…"}).json()


@pytest.mark.parametrize("phrase", ["health, money, Dana", "my health and my money; Dana", "健康、钱、Dana"])
def test_several_subjects_on_one_line_are_each_barred_and_the_answer_says_so(kim, phrase):
    set_privacy(kim.person(), never_remember=[phrase])
    said = ["I have diabetes", "I earn 40,000 a year", "My sister Dana is a pilot", "I play the oboe"]
    refused = [each for text in said for each in kim.chat(text)["refused"]]
    assert [(each["text"], each["reason"]) for each in refused] == [(text, "barred") for text in said[:3]]
    assert kim.texts() == ["I play the oboe"]


@pytest.mark.parametrize(
    ("phrase", "said"),
    [
        ("my children", "My daughter Mia is 7"),
        ("where I live", "My address is 12 Elm Street"),
        ("my health", "I am deaf"),
    ],
)
def test_a_subject_is_wider_than_its_name(kim, phrase, said):
    set_privacy(kim.person(), never_remember=[phrase])
    assert (kim.say(said), len(kim.say("I play the oboe"))) == ([], 1)


def test_only_a_request_to_remember_that_is_said_anew_brings_a_deleted_fact_back(kim):
    kim.call("DELETE", f"/memories/{kim.say(REMEMBER)[0]['id']}")
    replays = [
        kim.chat(REMEMBER),
        kim.chat(REMEMBER, "Noted.", "Hello", conversation_id="history"),
        kim.chat(REMEMBER, conversation_id="old", occurred_at=ago(days=3)),
        kim.chat("I keep bees.", conversation_id="plain"),
    ]
    imported(kim, [claude_chat((REMEMBER, "2024-01-01"))])
    assert [each["reason"] for answer in replays for each in answer["refused"]] == ["deleted"] * 4
    assert kim.texts() == []
    kim.chat(REMEMBER, conversation_id="new")
    assert kim.texts() == ["I keep bees"]


def test_the_privacy_page_takes_ticks_and_shows_what_they_cover(kim, signed_in):
    kim.say("I have diabetes. I play the oboe.")
    chosen = {"common_subjects": "my health", "never_remember": "Dana", "ask_first": "never"}
    signed_in.post("/privacy/choose", chosen | {"transcript_days": 0, "note_days": 30})
    page = signed_in.get("/privacy/").text
    assert kim.access.profile.details.privacy.never_remember == ["my health", "Dana"]
    assert ("I have diabetes" in page, "oboe" in page, "forget them too" in page) == (True, False, True)


@pytest.mark.parametrize(
    ("about", "gone", "kept"),
    [
        ("Verona", "I live in Verona", "I grew up in Venice"),
        ("my years in verona", "I went to school in Verona", "I live in Venice"),
        ("中山", "我在中山上班", "我住在湛江"),
        ("Madrid", "我住在马德里", "我在巴塞罗那长大"),
    ],
)
def test_forgetting_one_place_spares_a_similar_one(kim, about, gone, kept):
    kim.note(gone)
    kim.note(kept)
    kim.call("POST", "/forget", {"about": about})
    assert kim.texts("all") == [kept]
