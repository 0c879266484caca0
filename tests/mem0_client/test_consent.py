"""mem0's routes obey the person and write the log. tests/api/test_withholding.py walks them for hidden memories."""

import pytest

from profiles.access.reach import as_person
from profiles.access.tokens import make_personal_token
from profiles.memory.privacy.gate import access_log
from profiles.memory.writing.remembering import remember
from profiles.models import Profile, User
from tests.clients import Api

KIM = {"filters": {"user_id": "kim"}}


def at_root(token):
    api = Api(token, "")
    api.root = ""
    return api


@pytest.mark.parametrize(
    ("method", "route", "body"),
    [
        ("GET", "/v1/memories/{id}/", None),
        ("GET", "/v1/memories/{id}/history/", None),
        ("PUT", "/v1/memories/{id}/", {"metadata": {}}),
        ("POST", "/v3/memories/?page_size=1", KIM),
        ("POST", "/v3/memories/search/", KIM | {"query": "bees", "top_k": 1}),
    ],
)
def test_the_log_has_what_was_given_and_no_more(kim, other_agent, method, route, body):
    kim.say("I live in Ghent")
    [bees] = kim.say("I keep bees")
    at_root(other_agent.token).call(method, route.format(id=bees["id"]), body)
    assert [each["id"] for row in access_log(other_agent.access) for each in row.served] == [bees["id"]]


def test_what_the_person_set_outlasts_delete_all_and_a_batch(kim):
    theirs = remember(kim.person(), text="I keep bees")
    agents, api = kim.note("User plays chess"), at_root(kim.token)
    both = {"memories": [{"memory_id": agents["id"]}, {"memory_id": str(theirs.id)}]}
    assert (api.request("DELETE", "/v1/batch/", both).status_code, len(kim.texts())) == (403, 2)
    assert api.call("DELETE", "/v1/memories/?user_id=kim")["kept"] == 1
    assert kim.texts() == ["I keep bees"]


def test_an_id_reaches_nobody_whom_the_token_does_not(kim):
    [kims], ada = kim.say("I keep bees"), as_person(User.objects.create_user("ada", password="x"))
    adas = remember(ada, text="I play the cello")
    personal, operators = at_root(make_personal_token(ada, name="Editor")[1]), at_root(kim.token)
    assert personal.call("GET", f"/v1/memories/{adas.id}/")["user_id"] == "me"
    assert personal.request("DELETE", "/v1/memories/?user_id=me").status_code == 403
    Profile.objects.filter(user=None).update(revoked=[str(kim.agent.id)])
    for api, memory_id in [(personal, kims["id"]), (operators, adas.id), (operators, kims["id"])]:
        assert api.request("GET", f"/v1/memories/{memory_id}/").status_code == 404


def test_only_a_portal_agent_lists_or_erases_users(kim, other_agent):
    kim.say("I keep bees")
    api = at_root(other_agent.token)
    assert api.request("GET", "/v1/entities/").status_code == 403
    assert api.request("DELETE", "/v2/entities/user/kim/").status_code == 403
    assert kim.texts() == ["I keep bees"]
