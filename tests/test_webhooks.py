import base64
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import UUID

import pytest
from django.db import transaction
from django.utils import timezone

from prefsite.environment import web_address, webhook_secret
from profiles import webhooks
from profiles.access.grants import set_revoked
from profiles.access.reach import as_person
from profiles.learning.forgetting import clear
from profiles.memory.privacy.deleting import delete
from profiles.memory.privacy.erasing import erase
from profiles.memory.writing.editing import Edit, edit, pause, resume
from profiles.memory.writing.remembering import remember
from profiles.models import Delivery, Profile, User
from profiles.upkeep import upkeep
from tests.operating.test_replaying import after_a_backup, said
from tests.servers import ROOT, Server, wait_for
from tests.time_travel import ago

SECRET = "whsec_" + base64.b64encode(b"an invented secret, only for tests").decode()
manual = {}
exec(re.search(r"```python(.*?)```", (ROOT / "docs/reference/webhooks.md").read_text(), re.DOTALL)[1], manual)


class Receiver(BaseHTTPRequestHandler):
    """The operator's app, which verifies as the manual says."""

    def do_POST(self):
        body, status = self.rfile.read(int(self.headers["Content-Length"])), self.server.status
        if manual["is_genuine"](SECRET, self.headers, body):
            self.server.calls.append({"id": self.headers["webhook-id"], "path": self.path, **json.loads(body)})
        self.server.may_answer.wait()
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def app(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as app:
        app.calls, app.status, app.may_answer = [], 204, threading.Event()
        app.may_answer.set()
        settings.PREFSITE_WEBHOOK_URL = app.url = f"http://127.0.0.1:{app.server_port}/hooks"
        settings.PREFSITE_WEBHOOK_SECRET = webhook_secret(SECRET)
        threading.Thread(target=app.serve_forever, args=[0.01]).start()
        yield app
        app.may_answer.set()
        app.shutdown()


def heard(app):
    webhooks.deliver_due()
    calls, app.calls = app.calls, []
    assert {call["data"]["user"] for call in calls} <= {"kim"}
    assert "bees" not in json.dumps(calls)
    return {call["type"]: call["data"]["ids"] for call in calls}


def test_each_thing_that_a_person_takes_back_is_announced_by_its_ids(kim, other_agent, app):
    bees = said(kim, "I keep bees")
    assert heard(app) == {}
    pause(kim.person(), bees)
    assert heard(app) == {"memory.paused": [str(bees)]}
    resume(kim.person(), bees)
    assert heard(app) == {"memory.resumed": [str(bees)]}
    edit(kim.person(), bees, Edit(sensitive=True))
    assert heard(app) == {"memory.sharing_changed": [str(bees)]}
    edit(kim.person(), bees, Edit(text="I keep wild bees"))
    assert str(bees) in heard(app)["memory.corrected"]
    delete(kim.person(), bees)
    assert str(bees) in heard(app)["memory.deleted"]
    set_revoked(kim.person(), other_agent.agent.id, revoked=True)
    assert heard(app) == {"person.choices_changed": []}
    clear(kim.person())
    assert heard(app) == {"person.cleared": []}


def test_what_an_agent_changes_for_the_person_is_announced_too(kim, app):
    chess = kim.note("User plays chess")["id"]
    kim.call("PATCH", f"/memories/{chess}", {"text": "User plays go"})
    assert heard(app) == {"memory.corrected": [chess]}
    dark = kim.call("PUT", "/preferences/ui/theme", {"value": "dark"})["id"]
    kim.call("PUT", "/preferences/ui/theme", {"value": "light"})
    assert heard(app) == {"memory.replaced": [dark]}


def test_waiting_webhooks_outlast_an_erasure_sealed_and_then_go(kim, app):
    bees = said(kim, "I keep bees")
    pause(kim.person(), bees)
    erase(kim.person())
    kim.call("DELETE")
    assert [b"kim" in bytes(row.sealed) for row in Delivery.objects.all()] == [False, False]
    assert heard(app) == {"memory.paused": [str(bees)], "person.erased": []}
    assert not Delivery.objects.exists()


def test_a_join_is_announced_for_both_ids(kim, app):
    kim.about("guest").say("I keep bees")
    kim.call("POST", "/join", {"guest": "guest"})
    webhooks.deliver_due()
    told = {(call["type"], call["data"]["user"]) for call in app.calls}
    assert told == {("person.choices_changed", "kim"), ("person.joined", "kim"), ("person.erased", "guest")}


def test_a_profile_that_does_not_open_can_still_be_erased(kim, app):
    kim.say("I keep bees")
    Profile.objects.update(sealed=b"damaged")
    kim.call("DELETE")
    assert Profile.objects.get().erased_at


def test_nothing_is_sent_of_a_password_account(db, app):
    user = User.objects.create_user("kim", password="x")
    remember(as_person(user), text="I keep bees")
    clear(as_person(user))
    erase(as_person(user))
    assert not Delivery.objects.exists()


def test_nothing_is_sent_by_a_replay_or_for_what_was_rolled_back(kim, app):
    bees = said(kim, "I keep bees")
    before = transaction.savepoint()
    clear(kim.person())
    transaction.savepoint_rollback(before)
    with after_a_backup():
        kim.call("DELETE", f"/memories/{bees}")
        kim.call("DELETE")
    assert (Profile.objects.get().has_memory, heard(app)) == (False, {})


def test_someone_who_came_after_a_restored_backup_is_known_again_at_the_next_write(kim, app):
    with after_a_backup():
        delete(kim.person(), said(kim, "I keep bees"))
    figs = said(kim, "I like figs")
    assert kim.access.profile.details.operator_id == "kim"
    delete(kim.person(), figs)
    assert heard(app)["memory.deleted"] == [str(figs)]


def test_many_ids_come_in_parts(kim, app):
    ids = [str(UUID(int=number)) for number in range(webhooks.MOST_IDS + 1)]
    webhooks.announce(webhooks.Webhook.DELETED, kim.person().profile, ids)
    webhooks.deliver_due()
    assert sorted(call["data"]["ids"] for call in app.calls) == [ids[:-1], ids[-1:]]


@pytest.mark.parametrize("status", [500, 307])
def test_a_failure_is_retried_under_one_id_until_the_last_attempt(kim, app, status, caplog):
    app.status = status
    kim.call("DELETE")
    for attempt in range(1, 10):
        Delivery.objects.update(due_at=timezone.now())
        webhooks.deliver_due()
        webhooks.deliver_due()
        assert len(app.calls) == attempt
    assert {(call["id"], call["path"]) for call in app.calls} == {(app.calls[0]["id"], "/hooks")}
    assert not Delivery.objects.exists()
    assert "last attempt" in caplog.text
    assert "kim" not in caplog.text


def test_an_app_that_hangs_is_given_up_on_and_tried_again(kim, app, monkeypatch):
    monkeypatch.setattr(webhooks, "TIMEOUT_SECONDS", 0.05)
    app.may_answer.clear()
    kim.call("DELETE")
    webhooks.deliver_due()
    assert list(Delivery.objects.values_list("attempts", "leased_until")) == [(1, None)]


def test_one_worker_sends_at_a_time_until_its_lease_ends(kim, app):
    kim.call("DELETE")
    Delivery.objects.update(leased_until=timezone.now() + webhooks.LEASE)
    kim.call("PUT")
    clear(kim.person())
    assert heard(app) == {}
    Delivery.objects.update(leased_until=timezone.now())
    assert list(heard(app)) == ["person.erased", "person.cleared"]


def test_what_waits_when_webhooks_are_switched_off_is_pruned(kim, app, settings):
    kim.call("DELETE")
    settings.PREFSITE_WEBHOOK_URL = ""
    kim.about("lee").call("DELETE")
    assert (Delivery.objects.update(due_at=ago(days=8)), heard(app)) == (1, {})
    upkeep()
    assert not Delivery.objects.exists()


@pytest.mark.parametrize(
    ("parse", "text"),
    [(web_address, "example.com"), (web_address, "ftp://example.com"), (web_address, "http://example.com:port"),
     (webhook_secret, "whsec_c2hvcnQ="), (webhook_secret, "not base64 at all, however long it may be")],
)  # fmt: skip
def test_a_bad_setting_is_refused(parse, text):
    with pytest.raises(ValueError, match=r"\w"):
        parse(text)


def test_a_real_server_delivers_after_a_kill(app, tmp_path):
    app.may_answer.clear()
    with Server(tmp_path, PREFSITE_WEBHOOK_URL=app.url, PREFSITE_WEBHOOK_SECRET=SECRET) as server:
        server.agent(user="kim@example.com").call("DELETE")
        wait_for(lambda: app.calls)
        server.kill()
        assert b"kim@example.com" not in server.stored_bytes()
        server.sql("UPDATE profiles_delivery SET leased_until = due_at")  # rather than wait for the lease to end
        app.may_answer.set()
        server.start()
        wait_for(lambda: len(app.calls) > 1)
    assert app.calls[0] == app.calls[1]
    assert (app.calls[0]["type"], app.calls[0]["data"]) == ("person.erased", {"user": "kim@example.com", "ids": []})
