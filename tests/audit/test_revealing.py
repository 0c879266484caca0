import hashlib

import pytest
from django.contrib.admin.models import LogEntry

from audit.admin.site import PAGES
from profiles.models import Agent, Disclosure, Memory


def reveals():
    return [row.open(row.profile) for row in Disclosure.objects.filter(route="reveal", agent=None)]


@pytest.fixture
def doors(kim):
    """Every address that gives text."""
    memory = kim.say("I keep bees")[0]
    context = kim.context("How do I look after bees?", scene="garden")
    return {
        "memory": f"/admin/memories/{memory['id']}/",
        "context": f"/admin/why/{context['id']}/",
        "export": f"/admin/people/{kim.access.profile.id}/export/",
    }


@pytest.mark.parametrize("door", ["memory", "context", "export"])
def test_text_takes_the_permission_and_a_reason_and_is_logged(doors, door, staff, admin_client):
    url, reader = doors[door], staff("view_memory", "view_disclosure", "view_profile")
    refused = [
        (reader.post(url, {"reason": "Curious"}), 403),
        (admin_client.get(url, {"reason": "In the address"}), 200),
        *((admin_client.post(url, {"reason": reason}), 400) for reason in ("", "  ", "\0", "x" * 301)),
    ]
    for response, status in refused:
        assert response.status_code == status
        assert "bees" not in response.text
        assert "garden" not in response.text
    assert reveals() == []

    response = admin_client.post(url, {"reason": "Ticket 12"})
    assert "I keep bees" in response.text
    assert "no-store" in response["Cache-Control"]
    assert reveals() == [{"admin": "admin", "reason": "Ticket 12"}]
    assert Disclosure.objects.get(route="reveal").served[0]["id"] == str(Memory.objects.get().id)


def test_a_secret_in_the_reason_is_not_kept(doors, admin_client):
    admin_client.post(doors["memory"], {"reason": "About card 4111 1111 1111 1111"})
    assert "4111" not in reveals()[0]["reason"]


def test_revealed_text_stays_text(kim, admin_client):
    memory = kim.note("Likes <b>bold</b> type")
    assert "&lt;b&gt;bold" in admin_client.post(f"/admin/memories/{memory['id']}/", {"reason": "Ticket 12"}).text


def test_the_name_of_a_persons_own_token_is_masked(doors, kim, admin_client):
    Agent.objects.update(owner=kim.access.profile, name="Diary")
    for door in ("memory", "context"):
        assert "Diary" not in admin_client.get(doors[door]).text


def test_an_export_has_a_receipt_for_its_bytes(doors, admin_client):
    exported = admin_client.post(doors["export"], {"reason": "They asked"})
    receipt = admin_client.get(f"/admin/receipts/{LogEntry.objects.get().id}/")
    assert hashlib.sha256(exported.content).hexdigest() in receipt.text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_page_takes_staff_and_a_permission(page, staff, signed_in, kim):
    arguments = {"<uuid:id>": str(kim.access.profile.id), "<int:id>": "1", "<slug:name>": "outdated"}
    url = "/admin/" + "/".join(arguments.get(part, part) for part in page.route.split("/"))
    assert staff().post(url).status_code == 403
    assert signed_in.post(url).url.startswith("/admin/login/")
