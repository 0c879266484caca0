from uuid import UUID

import pytest
from django.urls import reverse

from profiles.access.grants import set_grant, set_revoked
from profiles.access.tokens import make_personal_token
from profiles.index.opened import Sharing
from profiles.learning.forgetting import clear
from profiles.memory.privacy.access_log import log_of, logged_looks
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.privacy.deleting import delete
from profiles.memory.privacy.transcripts import transcripts_of
from profiles.memory.reading.conversations import notes_of
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.editing import Edit, edit, pause
from profiles.memory.writing.notes import delete_note
from profiles.memory.writing.remembering import remember
from profiles.models import Memory, Profile, Scope
from profiles.models.details import Grant, Privacy
from profiles.transfer import joining
from profiles.transfer.export import export
from profiles.upkeep import pick_up
from tests.clients import AgentApi, Api
from tests.operating.test_replaying import CORRECTION, after_a_backup, held, said, statuses

PRINTER = "Yesterday the printer in the office jammed twice and I had to call the repair shop."
RIPGREP = {"type": "tool_usage", "data": {"tool": "ripgrep", "context": "search", "success": True}}


class Killed(BaseException):
    pass


@pytest.fixture
def guest(kim):
    return kim.about("guest-81")


def join(kim, guest):
    kim.call("POST", "/join", {"guest": guest.user})


def kill_at(step, kim, guest, *, after=0):
    calls, real = iter(range(after)), getattr(joining, step)

    def dying(*arguments):
        if next(calls, None) is None:
            raise Killed
        return real(*arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(joining, step, dying)
        with pytest.raises(Killed):
            joining.join(kim.access, guest.access)


def test_all_that_the_guest_had_moves_and_its_id_is_left_erased(kim, guest, signed_in):
    kim.say("I play chess")
    guest.say("I keep bees", conversation_id="first")
    edit(guest.person(), said(guest, "I like figs"), Edit(text="I like dates"))
    guest.chat(PRINTER, conversation_id="second")
    for _ in range(3):
        guest.call("POST", "/events", RIPGREP)
    guest.call("POST", "/events", CORRECTION)
    set_privacy(guest.person(), ask_first="always")
    guest.say("I own a canoe")
    guest.context("What should I plant for my bees?")
    before = export(guest.person())
    assert all([before.notes, before.habits, before.questions, before.events])

    join(kim, guest)
    join(kim, guest)

    after = export(kim.person())
    assert kim.texts() == sorted(["I play chess", *(each.text for each in before.memories if each.status == "active")])
    moved = {each.text: (each.status, each.evidence, each.history) for each in after.memories}
    assert all(moved[each.text] == (each.status, each.evidence, each.history) for each in before.memories)
    assert [note.text for note in after.notes] == [note.text for note in before.notes]
    assert (len(after.habits), len(after.questions), after.events) == (
        len(before.habits), len(before.questions), before.events,
    )  # fmt: skip
    log = logged_looks(kim.person(), log_of(kim.person()))
    assert [each.route for each in log].count("join") == 1
    assert "I keep bees" in [memory.text for each in log if each.route == "context" for memory in each.memories]
    assert "as a guest" in signed_in.get(reverse("access-log")).text
    assert guest.request("POST", "/memories", {"text": "User plays go"}).status_code == 409
    assert not Memory.objects.exclude(profile=kim.access.profile).exists()
    assert not guest.access.profile.wrapped_key


def test_a_moved_conversation_can_be_resent_and_deleted_by_its_id(kim, guest):
    guest.chat("I like figs", "Noted.", PRINTER, conversation_id="first")
    join(kim, guest)
    assert (kim.texts(), len(kim.notes())) == (["I like figs"], 1)
    assert kim.chat("I like figs", "Noted.", PRINTER, conversation_id="first")["memories"] == []
    assert [each["conversation_id"] for each in kim.call("GET", "/conversations")["results"]] == ["first"]
    kim.call("DELETE", "/conversations/first")
    assert (kim.texts("all"), kim.notes()) == ([], [])


def test_duplicates_and_conflicts_are_settled(kim, guest):
    kim.say("I keep bees. I prefer dark mode.")
    guest.say("I keep bees. I prefer light mode.")
    join(kim, guest)
    assert kim.texts() == ["I keep bees", "I prefer light mode"]
    assert kim.texts("replaced") == ["I prefer dark mode"]


@pytest.mark.parametrize("swapped", [False, True])
def test_the_stricter_of_each_choice_holds_and_a_restore_keeps_it(kim, guest, other_agent, swapped):
    one, two = (guest, kim) if swapped else (kim, guest)
    shop, third = other_agent.agent.id, AgentApi("Third").agent.id
    set_privacy(one.person(), ask_first="sensitive", never_remember=["work"], transcript_days=7, note_days=900)
    set_privacy(two.person(), never_remember=["pets"], transcript_days=30, note_days=30, allows_llm=False)
    set_grant(one.person(), shop, Grant(may_write=False, sensitive="all", kinds={"health": "none"}, notes="all"))
    set_grant(two.person(), shop, Grant(barred_scenes=["home"], kinds={"health": "all", "finances": "none"}))
    set_grant(one.person(), third, Grant(sensitive="all"))
    set_revoked(two.person(), third, revoked=True)
    with after_a_backup():
        join(kim, guest)
        joined = kim.access.profile
    restored = kim.access.profile
    assert (restored.details.privacy, restored.details.grants) == (joined.details.privacy, joined.details.grants)
    privacy, grant = restored.details.privacy, restored.details.grants[str(shop)]
    assert sorted(privacy.never_remember) == ["pets", "work"]
    assert privacy == Privacy(
        ask_first="sensitive", never_remember=privacy.never_remember, transcript_days=7, note_days=30, allows_llm=False
    )
    assert (grant.may_write, grant.barred_scenes, grant.notes) == (False, ["home"], "heard")
    assert [grant.reach([kind]) for kind in ("health", "finances", "religion")] == ["none", "none", "heard"]
    assert restored.details.grants.get(str(third), Grant()) == Grant()
    assert (restored.revoked, guest.access.profile.has_memory) == ([str(third)], False)


@pytest.mark.parametrize("swapped", [False, True])
def test_what_either_deleted_does_not_come_through_the_other(kim, guest, swapped):
    one, two = (guest, kim) if swapped else (kim, guest)
    delete(one.person(), said(one, "I keep bees"))
    one.chat(PRINTER)
    delete_note(one.person(), notes_of(one.person())[0].id)
    two.say("I keep bees. I like figs.")
    two.chat(PRINTER)
    join(kim, guest)
    kim.chat(PRINTER, conversation_id="later")
    for echo in ("I keep bees", "User keeps bees"):
        assert kim.request("POST", "/memories", {"text": echo}).status_code == 409
    assert kim.texts("all") == ["I like figs"]
    assert "bees" not in held(kim)
    assert "printer" not in held(kim)
    remember(kim.person(), text="I keep bees")
    assert "I keep bees" in kim.texts()


def test_what_the_person_deletes_while_the_guest_is_moved_stays_deleted(kim, guest, monkeypatch):
    bees, move = said(kim, "I keep bees"), joining._move
    guest.say("I keep bees. I like figs.")
    monkeypatch.setattr(joining, "_move", lambda *both: [delete(kim.person(), bees), move(*both)])
    join(kim, guest)
    assert kim.texts("all") == ["I like figs"]


def test_the_guests_deletions_hold_after_a_second_join_and_a_restore(kim, guest):
    first = kim.about("guest-80")
    delete(first.person(), said(first, "I keep bees"))
    join(guest, first)
    kim.say("I keep bees")
    delete(guest.person(), said(guest, "I like figs"))
    with after_a_backup():
        join(kim, guest)
    assert kim.request("POST", "/memories", {"text": "I like figs"}).status_code == 409
    assert kim.texts("all") == []


@pytest.mark.parametrize("swapped", [False, True])
def test_what_either_never_wants_remembered_reaches_no_agent(kim, guest, swapped):
    one, two = (guest, kim) if swapped else (kim, guest)
    set_privacy(one.person(), never_remember=["my health"])
    two.say("I have asthma. I like figs.")
    join(kim, guest)
    assert kim.texts("all") == ["I like figs"]
    assert statuses(kim).get("I have asthma") == ("paused" if swapped else None)


@pytest.mark.parametrize("swapped", [False, True])
def test_a_claim_that_both_hold_stays_paused_or_private(kim, guest, swapped):
    one, two = (guest, kim) if swapped else (kim, guest)
    pause(one.person(), said(one, "I keep bees"))
    edit(one.person(), said(one, "I like figs"), Edit(sharing=Sharing.NONE))
    remember(two.person(), text="I keep bees")
    two.say("I like figs. I play chess.")
    join(kim, guest)
    assert kim.texts("all") == ["I play chess"]


def test_turns_from_the_guests_pause_or_clearing_are_not_learnt_from_a_resend(kim, guest):
    guest.chat("I like figs", conversation_id="chat")
    clear(guest.person())
    set_privacy(guest.person(), learning_paused=True)
    guest.chat("I like figs", "Fine.", "I keep bees", conversation_id="chat")
    set_privacy(guest.person(), learning_paused=False)
    join(kim, guest)
    kim.chat("I like figs", "Fine.", "I keep bees", "Fine.", "I play chess", conversation_id="chat")
    assert kim.texts("all") == ["I play chess"]


def test_the_guests_own_token_ends_and_keeps_its_name_in_the_log(kim, guest):
    _, token = make_personal_token(guest.person(), name="Laptop", scopes=[Scope.READ, Scope.WRITE])
    laptop = Api(token, "me")
    laptop.say("I keep bees")
    laptop.memories()
    join(kim, guest)
    assert laptop.request("GET", "/memories").status_code == 401
    assert {row.agent.name for row in log_of(kim.person())} == {"Laptop", "Helpdesk"}


@pytest.mark.parametrize(
    ("step", "after"), [("restore_settings", 0), ("keep", 1), ("_move_tombstones", 0), ("erase", 0)]
)
@pytest.mark.parametrize("is_repeated", [False, True])
def test_a_killed_join_is_finished_by_a_repeat_or_the_next_start(kim, guest, run_jobs, step, after, is_repeated):
    guest.say("I keep bees. I like figs.")
    kill_at(step, kim, guest, after=after)
    assert guest.request("POST", "/memories", {"text": "User plays go"}).status_code == 409
    assert kim.about("lee").request("POST", "/join", {"guest": guest.user}).status_code == 409
    if is_repeated:
        join(kim, guest)
    else:
        pick_up()
        run_jobs()
    assert [each.route for each in log_of(kim.person())] == ["join"]
    assert kim.texts("all") == ["I keep bees", "I like figs"]
    assert not guest.access.profile.has_memory


def test_a_deletion_or_an_erasure_in_the_middle_of_a_join_holds(kim, guest):
    bees = said(kim, "I keep bees")
    guest.say("I keep bees")
    kill_at("keep", kim, guest)
    delete(kim.person(), bees)
    kill_at("erase", kim, guest)
    assert kim.texts("all") == []
    kim.call("DELETE")
    assert not Profile.objects.filter(erased_at=None).exists()


def test_a_join_past_the_limit_loses_nothing(kim, guest, tune):
    kim.say("I play chess")
    [bees, _] = guest.say("I keep bees. I like figs.")
    tune(most_memories=2)
    assert list(kim.request("POST", "/join", {"guest": guest.user}).json()) == ["memories"]
    assert guest.texts() == ["I keep bees", "I like figs"]
    delete(guest.person(), UUID(bees["id"]))


def test_a_join_waits_for_what_is_still_being_learnt(kim, guest, tune, run_jobs):
    tune(clauses_at_once=1)
    guest.say("I keep bees. I like figs.")
    assert kim.request("POST", "/join", {"guest": guest.user}).status_code == 409
    run_jobs()
    join(kim, guest)
    assert kim.texts() == ["I keep bees", "I like figs"]


@pytest.mark.parametrize("name", ["kim", "me", "", "a/b", "x" * 256, 7, "\0"])
def test_a_bad_guest_is_named(kim, name):
    assert list(kim.request("POST", "/join", {"guest": name}).json()) == ["guest"]


def test_only_a_portal_joins_and_never_to_someone_erased(kim, guest, other_agent):
    guest.say("I keep bees")
    assert other_agent.request("POST", "/join", {"guest": guest.user}).status_code == 403
    kim.call("DELETE")
    assert kim.request("POST", "/join", {"guest": guest.user}).status_code == 409
    assert guest.texts() == ["I keep bees"]


def test_a_guests_default_does_not_delete_the_persons_transcripts(kim):
    set_privacy(kim.person(), transcript_days=30)
    kim.say("I keep bees")
    kim.about("visitor-7").say("I play the oboe")
    kim.call("POST", "/join", {"guest": "visitor-7"})
    assert [turn.text for turn in transcripts_of(kim.person())] == ["I keep bees"]


def test_a_restore_from_before_the_join_moves_the_guest_again(kim, guest):
    set_privacy(guest.person(), transcript_days=7)
    guest.chat("I keep bees", "Noted.", PRINTER, conversation_id="first")
    guest.call("POST", "/events", CORRECTION)
    with after_a_backup():
        guest.say("I own a canoe")
        join(kim, guest)
    assert (kim.texts("all"), len(kim.notes())) == (["I keep bees"], 1)
    assert "ring(dana)" in held(kim)
    assert [each["conversation_id"] for each in kim.call("GET", "/conversations")["results"]] == ["first"]
    assert not guest.access.profile.has_memory
    assert guest.request("POST", "/memories", {"text": "User plays go"}).status_code == 409


def memory_id(api, text):
    return next(memory.id for memory in memories_of(api.person()) if memory.text == text)


@pytest.mark.parametrize("is_chained", [False, True])
def test_what_was_taken_back_before_or_after_the_join_stays_so_in_a_restore(kim, guest, is_chained):
    middle = kim.about("guest-82") if is_chained else kim
    for each in (kim, guest, middle):
        set_privacy(each.person(), transcript_days=7)
    guest.say("I keep bees. I like figs. I play chess. I own a canoe.")
    guest.chat("I drive a Fiat", "Noted.", PRINTER, conversation_id="first")
    with after_a_backup():
        delete(guest.person(), memory_id(guest, "I own a canoe"))
        edit(guest.person(), memory_id(guest, "I like figs"), Edit(text="I like dates"))
        join(middle, guest)
        delete(middle.person(), memory_id(middle, "I like dates"))
        if is_chained:
            join(kim, middle)
        pause(kim.person(), memory_id(kim, "I play chess"))
        kim.call("DELETE", "/conversations/first")
    assert statuses(kim) == {"I keep bees": "active", "I play chess": "paused"}
    assert [word for word in ("canoe", "figs", "fiat", "printer") if word in held(kim)] == []
    assert kim.request("POST", "/memories", {"text": "I own a canoe"}).status_code == 409


@pytest.mark.parametrize("take_all", [lambda kim: clear(kim.person()), lambda kim: kim.call("DELETE")])
def test_a_restore_moves_nothing_to_someone_who_has_since_taken_all_back(kim, guest, take_all):
    guest.say("I keep bees")
    with after_a_backup():
        join(kim, guest)
        take_all(kim)
    assert not Memory.objects.exists()


def test_a_clearing_before_the_join_does_not_take_the_guests_memories_in_a_restore(kim, guest):
    kim.say("I play chess")
    guest.say("I keep bees")
    with after_a_backup():
        clear(kim.person())
        join(kim, guest)
        guest.call("PUT")
    assert (kim.texts("all"), guest.texts("all")) == (["I keep bees"], [])
    assert guest.say("I own a canoe")


def test_a_backup_from_the_middle_of_a_join_restores_to_its_end(kim, guest):
    guest.say("I keep bees. I like figs.")
    kill_at("keep", kim, guest, after=1)
    with after_a_backup():
        join(kim, guest)
    assert kim.texts("all") == ["I keep bees", "I like figs"]
