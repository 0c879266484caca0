import re
from uuid import UUID

from django.contrib.admin.models import LogEntry
from django.utils.formats import localize

from audit.quality.snapshots import score_profile, take_snapshot
from consolidation.models import Run
from profiles.access.reach import as_person
from profiles.learning.sandbox import load_sample
from profiles.memory.privacy.deleting import delete
from profiles.models import Memory, Profile, Tally, User


def page_of(client, person, known_by="id"):
    return client.post("/admin/people/", {"person": person, "known_by": known_by}).url.partition("?")[0]


def test_an_operators_id_and_a_username_are_different_people(admin_client, kim):
    kim.say("I keep bees")
    account = as_person(User.objects.create_user("kim", password="quiet-harbour-9"))
    assert page_of(admin_client, "kim") == f"/admin/people/{kim.access.profile.id}/"
    assert page_of(admin_client, "kim", "username") == f"/admin/people/{account.profile.id}/"


def test_looking_for_a_stranger_stores_nothing(admin_client):
    assert admin_client.post("/admin/people/", {"person": "nobody", "known_by": "id"}).status_code == 400
    assert not Profile.objects.exists()


def test_erasing_takes_a_confirmation_and_leaves_a_receipt_that_names_nobody(admin_client, kim):
    kim.say("I keep bees")
    page = page_of(admin_client, "kim")
    assert admin_client.post(f"{page}erase/").status_code == 400
    assert Memory.objects.exists()

    receipt = admin_client.post(f"{page}erase/", {"confirmed": "on"}).url
    assert not Memory.objects.exists()
    assert Profile.objects.get().erased_at
    assert admin_client.get(receipt).context["facts"] == {"memories": 1}
    assert receipt in admin_client.get(page_of(admin_client, "kim")).text
    assert "kim" not in str(LogEntry.objects.values().get())
    assert [admin_client.post(page + action).status_code for action in ("run", "export/", "erase/")] == [404] * 3
    search = {"person": "kim", "known_by": "id", "conversation_id": "chat-1"}
    assert "No context matches" in admin_client.post("/admin/why/", search, follow=True).text


def test_a_dry_run_shows_what_a_run_then_does(admin_client, kim):
    ids = [kim.note(text)["id"] for text in ("I keep bees", "I keep bees!")]
    url = page_of(admin_client, "kim") + "run"
    assert admin_client.get(url).status_code == 405

    dry = admin_client.post(url, {"dry": "on"}, follow=True)
    assert all(memory_id in dry.text for memory_id in ids)
    assert len(kim.texts()) == 2
    admin_client.post(url)
    assert len(kim.texts()) == 1
    assert admin_client.get("/admin/consolidation/run/").context["totals"].runs == 1


def test_a_run_shows_its_errors_and_cannot_be_changed(admin_client, kim):
    memory = kim.note("Keeps bees")
    errors = [{"strategy": "conflict", "memories": [memory["id"]], "error": "KeyError"}]
    run = Run.objects.create(profile=kim.access.profile, trigger="api", errors=errors)
    url = f"/admin/consolidation/run/{run.id}/"
    assert "KeyError" in admin_client.get(f"{url}change/").text
    assert [admin_client.post(url + action).status_code for action in ("change/", "delete/")] == [403, 403]


def test_the_erasure_repeats_the_id_that_was_searched_for(admin_client, kim):
    kim.about("kim@example.com").say("I keep bees")
    page = admin_client.post("/admin/people/", {"person": "kim@example.com", "known_by": "id"}, follow=True)
    [address] = re.findall(r'href="([^"]+/erase/[^"]+)"', page.text)
    assert "example" not in address
    assert "You are about to erase <strong><bdi>kim@example.com" in admin_client.get(address).text


def test_runs_are_listed_with_their_profile_and_date(admin_client, kim):
    kim.say("I keep bees")
    admin_client.post(page_of(admin_client, "kim") + "run")
    assert str(kim.access.profile.id)[:8] in admin_client.get("/admin/consolidation/run/").text
    assert f"</a>\n {localize(Run.objects.get().started_at)}" in admin_client.get(page_of(admin_client, "kim")).text


def test_an_export_is_named_as_one(admin_client, kim):
    kim.say("I keep bees")
    answer = admin_client.post(page_of(admin_client, "kim") + "export/", {"reason": "Ticket 12"})
    assert f"prefsite-export-{kim.access.profile.id}" in answer["Content-Disposition"]


def test_a_missing_permission_is_named_and_its_link_is_not_offered(staff, kim):
    address, client = f"/admin/memories/{kim.say('I keep bees')[0]['id']}/", staff("view_profile")
    assert address not in client.get(page_of(client, "kim")).text
    refused = client.get(address)
    assert (refused.status_code, "Can view memory" in refused.text) == (403, True)
    assert "lacks the permission" in client.get("/admin/consolidation/run/").text


def test_a_habit_is_labelled_and_counted_as_inferred(admin_client, kim):
    for _ in range(6):
        kim.call("POST", "/events", {"type": "tool_usage", "data": {"tool": "npm", "success": True}})
    [habit] = kim.memories()
    for page in (page_of(admin_client, "kim"), f"/admin/memories/{habit['id']}/"):
        text = admin_client.get(page).text
        assert ("Inferred" in text, "Said by the person" in text) == (True, False)
    delete(kim.person(), UUID(habit["id"]))
    assert [*Tally.objects.filter(by="source").values_list("name", flat=True)] == ["inferred"]


def test_sandboxes_and_erased_people_count_in_no_quality_figure(admin_client, kim):
    for person in (kim, kim.about("lee")):
        person.say("I keep bees")
    load_sample(kim.person())
    for profile in Profile.objects.all():
        score_profile(profile)
    assert take_snapshot().figures["profiles"] == 2
    kim.about("lee").call("DELETE")
    assert admin_client.get("/admin/quality/").context["latest"].figures["profiles"] == 1
