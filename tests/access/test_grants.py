from uuid import UUID

import pytest

from profiles.access.grants import agents_of, set_grant, set_revoked
from profiles.access.reach import as_person
from profiles.access.tokens import make_personal_token
from profiles.errors import Forbidden, Missing
from profiles.memory.privacy.access_log import WhyWithheld, log_of, logged_looks, withheld_from
from profiles.memory.privacy.deleting import delete
from profiles.memory.privacy.erasing import erase
from profiles.memory.writing.editing import Edit, edit, pause
from profiles.models import Job, User
from profiles.models.details import Grant


def allow(kim, api=None, **terms):
    set_grant(kim.person(), (api or kim).agent.id, Grant(**terms))


def test_an_agent_that_may_not_read_still_writes(kim):
    kim.say("I keep bees")
    allow(kim, may_read=False)
    kim.say("I play the cello")
    assert kim.texts("all") == kim.context("What are my hobbies?")["memories"] == []
    allow(kim)
    assert kim.texts() == ["I keep bees", "I play the cello"]


def test_an_agent_that_may_not_write_neither_adds_nor_deletes(kim):
    route = f"/memories/{kim.say('I keep bees')[0]['id']}"
    allow(kim, may_write=False)
    for call in [("POST", "/memories", {"text": "User plays chess"}), ("DELETE", route)]:
        assert kim.request(*call).status_code == 403
    assert kim.texts() == ["I keep bees"]


def test_a_barred_section_is_neither_read_nor_written(kim, other_agent):
    section = kim.say("I live in Oslo")[0]["section"]
    allow(kim, other_agent, barred_sections=[section])
    other_agent.say("I live in Bergen")
    assert (other_agent.texts("all"), kim.texts()) == ([], ["I live in Oslo"])


def test_a_memory_is_withheld_when_all_its_scenes_are_barred(kim):
    kim.note("User plays chess", scenes=["home"])
    kim.note("User writes Python", scenes=["home", "work"])
    allow(kim, barred_scenes=["home"])
    assert kim.texts() == ["User writes Python"]


@pytest.mark.parametrize(("sensitive", "seen"), [("heard", [1, 0]), ("all", [1, 1]), ("none", [0, 0])])
def test_sensitive_memories_go_as_far_as_allowed(kim, other_agent, sensitive, seen):
    kim.say("I have diabetes")
    for api in (kim, other_agent):
        allow(kim, api, sensitive=sensitive)
    assert [len(kim.texts()), len(other_agent.texts())] == seen


def test_a_revoked_agent_stays_revoked_when_it_writes_and_after_an_erasure(kim, other_agent):
    other_agent.say("I keep bees")
    set_revoked(kim.person(), other_agent.agent.id, revoked=True)
    assert other_agent.request("POST", "/memories", {"text": "User plays chess"}).status_code == 403
    erase(kim.person())
    kim.call("PUT")
    assert other_agent.request("GET", "/memories").status_code == 403
    set_revoked(kim.person(), other_agent.agent.id, revoked=False)
    assert other_agent.texts() == []


def test_revoking_cancels_what_it_had_queued(kim, other_agent, tune):
    tune(clauses_at_once=1)
    other_agent.call("POST", "/conversations", {"messages": [{"role": "user", "content": "I keep bees. I love jazz."}]})
    assert Job.objects.filter(kind="learn").exists()
    set_revoked(kim.person(), other_agent.agent.id, revoked=True)
    assert not Job.objects.filter(kind="learn").exists()


def test_a_person_sees_only_the_agents_that_can_reach_them(kim):
    ada = as_person(User.objects.create_user("ada", password="quiet-harbour-9"))
    laptop, _token = make_personal_token(ada, name="Laptop")
    assert (list(agents_of(ada)), list(agents_of(kim.person()))) == ([laptop], [kim.agent])
    with pytest.raises(Missing):
        set_grant(kim.person(), laptop.id, Grant())


def test_no_agent_sets_its_own_terms(kim):
    with pytest.raises(Forbidden):
        set_grant(kim.access, kim.agent.id, Grant(sensitive="all"))


def test_what_is_withheld_is_listed_with_its_cause(kim, other_agent):
    kim.say("I have diabetes")
    kim.note("User writes Python")
    kim.note("User plays chess", scenes=["home"])
    [bees] = kim.say("I keep bees")
    pause(kim.person(), UUID(bees["id"]))
    allow(kim, other_agent, barred_scenes=["home"])
    found = {each.memory.text: each.why for each in withheld_from(kim.person(), other_agent.agent)}
    assert found == {
        "I have diabetes": WhyWithheld.SENSITIVE,
        "User plays chess": WhyWithheld.SCENE,
        "I keep bees": WhyWithheld.PAUSED,
    }


def test_the_log_shows_the_words_as_they_were_until_they_are_deleted(kim):
    kim.say("I keep bees")
    kim.memories()

    def told():
        return logged_looks(kim.person(), log_of(kim.person()))[0].memories

    edit(kim.person(), (memory_id := told()[0].id), Edit(text="I keep hens"))
    assert [memory.text for memory in told()] == ["I keep bees"]
    delete(kim.person(), memory_id)
    assert told() == [None]
