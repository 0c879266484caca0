"""An export's settings loosen nothing and delete nothing, unless the person picks that from the difference."""

import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from profiles.access.grants import set_grant, set_revoked
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.privacy.transcripts import transcripts_of
from profiles.memory.reading.conversations import notes_of
from profiles.models.details import Grant, Privacy
from profiles.transfer.export import export_json
from tests.transfer.files import by_person

STRICT = {"learning_paused": True, "ask_first": "always", "never_remember": ["Dana"], "allows_llm": False}
BLOCKED = Grant(False, False, barred_sections=["basic_info"], barred_scenes=["work"], sensitive="none")


def details(kim):
    return kim.person().profile.details


def review(browser, export):
    address = browser.post("/privacy/import", {"file": SimpleUploadedFile("memory.json", export)}).url
    page = browser.get(address)
    return address, page, {field.label: field.name for field in page.context["form"]}


def test_an_older_export_loosens_nothing(kim):
    set_grant(kim.person(), kim.agent.id, Grant(sensitive="all", default_scene="home"))
    older = export_json(kim.person())
    set_privacy(kim.person(), keeps_lines=False, **STRICT)
    set_grant(kim.person(), kim.agent.id, BLOCKED)
    before = details(kim)
    by_person(kim.person(), older)
    assert details(kim) == before


def test_it_deletes_no_transcript_and_no_line(kim):
    set_privacy(kim.person(), keeps_lines=False)
    older = export_json(kim.person())
    set_privacy(kim.person(), transcript_days=30, keeps_lines=True)
    kim.say("How do I prune a fig tree?")
    by_person(kim.person(), older)
    assert (len(transcripts_of(kim.person())), len(notes_of(kim.person()))) == (1, 1)


def test_what_is_stricter_in_the_file_is_taken(kim, other_agent):
    set_privacy(kim.person(), keeps_lines=False, transcript_days=30, **STRICT)
    set_grant(kim.person(), kim.agent.id, replace(BLOCKED, default_scene="home"))
    set_revoked(kim.person(), other_agent.agent.id, revoked=True)
    lee = kim.about("lee")
    set_privacy(lee.person(), never_remember=["chess"])
    by_person(lee.person(), export_json(kim.person()))
    assert details(lee).privacy == Privacy(keeps_lines=False, **STRICT | {"never_remember": ["chess", "Dana"]})
    assert details(lee).grants == details(kim).grants
    assert other_agent.about("lee").request("GET", "/memories").status_code == 403


@pytest.mark.parametrize("is_queued", [False, True])
def test_the_person_picks_from_the_difference(signed_in, kim, tune, run_jobs, is_queued):
    set_privacy(kim.person(), allows_llm=False)
    older = export_json(kim.person())
    set_privacy(kim.person(), learning_paused=True, never_remember=["Dana", "chess"], allows_llm=True)
    if is_queued:
        tune(clauses_at_once=0)
    address, page, names = review(signed_in, older)
    assert "In the file: No" in page.text
    picks = {names["Never remember “chess”"]: "file", names["Let a language model help"]: "held"}
    signed_in.post(address, {"ticked": 1, **picks})
    run_jobs()
    assert details(kim).privacy == Privacy(learning_paused=True, never_remember=["Dana"])


def test_a_pick_does_not_undo_a_choice_made_after_it(signed_in, kim, tune, run_jobs):
    older = export_json(kim.person())
    set_privacy(kim.person(), ask_first="sensitive")
    tune(clauses_at_once=0)
    address, _page, names = review(signed_in, older)
    signed_in.post(address, {"ticked": 1, names["Ask me before remembering"]: "file"})
    set_privacy(kim.person(), ask_first="always")
    run_jobs()
    assert details(kim).privacy.ask_first == "always"


def test_a_blocked_agent_is_reopened_only_by_a_pick(signed_in, kim):
    set_grant(kim.person(), kim.agent.id, Grant())
    older = export_json(kim.person())
    set_grant(kim.person(), kim.agent.id, BLOCKED)
    address, _page, names = review(signed_in, older)
    signed_in.post(address, {"ticked": 1, names["Helpdesk: Read my memory"]: "file"})
    assert details(kim).grants[str(kim.agent.id)] == replace(BLOCKED, may_read=True)


def test_a_file_with_very_many_differences_can_be_sent_back(signed_in, kim):
    export = json.loads(export_json(kim.person()))
    export["settings"]["privacy"]["never_remember"] = [f"subject {number}" for number in range(2000)]
    address, page, _names = review(signed_in, json.dumps(export).encode())
    assert signed_in.post(address, {field.name: field.value() for field in page.context["form"]}).status_code == 302
    assert len(details(kim).privacy.never_remember) == 2000
