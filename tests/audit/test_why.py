from datetime import timedelta

import pytest
from django.utils import timezone

from profiles.models import Disclosure


def found(client, **fields):
    return [
        str(row.id) for row in client.post("/admin/why/", {"known_by": "id", **fields}, follow=True).context["contexts"]
    ]


def test_a_context_is_found_by_date_conversation_or_its_id(admin_client, kim):
    for api in (kim, kim.about("lee")):
        api.say("I prefer short answers")
    first, second = (kim.context("Hello", conversation_id=name)["id"] for name in ("chat-1", "chat-2"))
    kim.about("lee").context("Hello", conversation_id="chat-1")
    yesterday = timezone.now() - timedelta(days=1)
    Disclosure.objects.filter(id=first).update(at=yesterday)
    assert found(admin_client, person="kim") == [second, first]
    assert found(admin_client, person="kim", day=yesterday.date()) == [first]
    assert found(admin_client, person="kim", conversation_id="chat-2") == [second]
    assert found(admin_client, context_id=first) == [first]
    assert found(admin_client, person="lee", context_id=first) == []


@pytest.mark.parametrize(
    ("fields", "wrong"),
    [
        ({}, "person"),
        ({"person": "nobody"}, "person"),
        ({"person": "x" * 256}, "person"),
        ({"conversation_id": "chat-1"}, "person"),
        ({"context_id": "7"}, "context_id"),
        ({"person": "kim", "day": "soon"}, "day"),
    ],
)
def test_a_bad_search_names_its_field(admin_client, fields, wrong):
    response = admin_client.post("/admin/why/", {"known_by": "id", **fields})
    assert (response.status_code, list(response.context["form"].errors)) == (400, [wrong])


def test_it_reveals_the_words_as_served_and_none_that_were_deleted(admin_client, kim):
    kim.say("I live in Berlin")
    memory = kim.say("I live in Munich")[0]
    url = f"/admin/why/{kim.context('Where do I live?')['id']}/"
    kim.call("PATCH", f"/memories/{memory['id']}", {"text": "I live in Hamburg"})
    page = admin_client.post(url, {"reason": "Ticket 12"}).text
    assert [word in page for word in ("Reworded", "Munich", "Berlin", "Hamburg")] == [True, True, False, False]
    kim.call("DELETE", f"/memories/{memory['id']}")
    page = admin_client.post(url, {"reason": "Ticket 12"}).text
    assert [word in page for word in ("Deleted", "Munich")] == [True, False]
    gone = admin_client.get(f"/admin/memories/{memory['id']}/")
    assert (gone.status_code, "may have been deleted" in gone.text) == (404, True)


def test_it_shows_the_rules_fired_and_what_lost_to_what(admin_client, kim):
    def rule(temperature, **fields):
        then = {"instruction": f"Answer at warmth {temperature}", "params": {"temperature": temperature}}
        return kim.call("POST", "/memories", {"then": then, **fields})["id"]

    loser, winner = rule(0.9), rule(0.1, scenes=["work"])
    page = admin_client.get(f"/admin/why/{kim.context('Hello', scene='work')['id']}/").text
    assert "A rule that fired" in page
    lost = page.partition("What lost to what")[2]
    assert lost.index(loser) < lost.index(winner) < lost.index("<td>Scene</td>")


def test_provenance_draws_the_whole_family_from_any_member(admin_client, kim):
    ids = [kim.say(f"I live in {town}")[0]["id"] for town in ("Berlin", "Munich", "Hamburg")]
    kim.say("I keep bees")
    graph = admin_client.get(f"/admin/memories/{ids[1]}/").context["graph"]
    arrows = [[str(node.version.memory.id) for node in arrow] for arrow in graph.arrows]
    assert arrows == [ids[:2], ids[1:]]
    assert [len(node.evidence) for node in graph.nodes] == [1, 1, 1]


def test_a_rule_wins_by_its_condition_and_not_by_a_scene(admin_client, kim):
    kim.say("I prefer short answers")
    kim.note("Give detailed answers", when={"intent": ["explanation"]}, then={"instruction": "Give detailed answers"})
    context = kim.context("Why is the sky blue?", intent="explanation")
    assert "<td>Its condition held</td>" in admin_client.get(f"/admin/why/{context['id']}/").text


def test_the_date_names_its_time_zone(admin_client):
    admin_client.cookies["zone"] = "Asia/Shanghai"
    assert "In the time zone Asia/Shanghai" in admin_client.get("/admin/why/").text
