from django.contrib.admin.models import LogEntry

from consolidation.models import Run
from profiles.access.reach import as_person
from profiles.models import Memory, Profile, User


def page_of(client, person, known_by="id"):
    return client.post("/admin/people/", {"person": person, "known_by": known_by}).url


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
    assert "No context matches" in admin_client.post("/admin/why/", search).text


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
