from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from consolidation import running
from consolidation.models import Run
from consolidation.running import consolidate, totals
from profiles.memory.privacy.deleting import delete
from profiles.memory.writing.editing import Edit, edit
from profiles.models import Change, Memory, Reason, Status
from tests.consolidation.steps import DARK, HIKING, active, merged, outcomes, run

OWN = "tests.consolidation.strategies"


def test_a_run_is_recorded_without_text(kim):
    merged(kim, DARK)
    record = Run.objects.get()
    (group,) = record.groups
    assert (group["strategy"], group["reason"], len(group["memories"])) == ("redundancy", "redundancy", 3)
    assert record.duration > 0
    assert "dark" not in str(vars(record))
    assert Change.objects.filter(run=record.id, actor="system").count() == 4
    assert totals() == running.Totals(runs=1, merged=3, last_run=record.finished_at)


def test_a_run_with_nothing_new_reads_no_memory(kim, django_assert_max_num_queries):
    merged(kim)
    with django_assert_max_num_queries(20) as queries:
        assert outcomes(kim) == []
    assert not any("profiles_memory" in query["sql"] for query in queries)


def test_duplicates_in_different_batches_of_fifty_are_found(kim, hold):
    for text in (HIKING[0], *(f"I own bicycle number {number}" for number in range(100, 160)), HIKING[1]):
        hold(text)
    assert run(kim)["merged_count"] == 2


def test_a_new_memory_meets_those_of_earlier_runs(kim):
    merged(kim, DARK[:2])
    merged(kim, DARK[2:])
    assert len(active(kim)[0].evidence) == 3


def test_the_answer_names_only_what_the_agent_may_see(kim, other_agent):
    for text in ("User is allergic to peanuts", "The user is really allergic to peanuts"):
        kim.note(text)
    answer = run(other_agent)
    assert (answer["groups"], answer["merged_count"], answer["new_memory_count"]) == ([], 0, 0)
    assert len(kim.memories("merged")) == 2


def test_a_group_that_fails_is_recorded_and_the_rest_go_on(kim, hold, settings):
    settings.PREFSITE_STRATEGIES = [f"{OWN}.broken", f"{OWN}.by_first_letter"]
    refused = [hold("Apples grow here"), hold("Alder grows here", content={"scenes": frozenset(["work"])})]
    hold("Baking calms me")
    hold("Boats fascinate me")
    answer = run(kim)
    assert answer["errors"] == [
        {"strategy": "broken", "memories": [], "error": "RuntimeError"},
        {"strategy": "by_first_letter", "memories": [str(memory.id) for memory in refused], "error": "ValueError"},
    ]
    assert (answer["merged_count"], answer["groups"][0]["reason"]) == (2, Reason.STRATEGY)


def test_a_group_that_fails_midway_leaves_nothing_and_is_tried_again(kim, monkeypatch):
    for text in HIKING:
        kim.note(text)
    with monkeypatch.context() as patch:
        patch.setattr("profiles.memory.history.merging._retire", None)
        assert run(kim)["errors"][0]["error"] == "TypeError"
    assert (kim.texts("all"), Memory.objects.count()) == (HIKING, 2)
    assert outcomes(kim) == ["merged"]


@pytest.mark.parametrize("act", [delete, lambda *memory: edit(*memory, Edit(text="I keep bees"))])
def test_what_the_person_does_during_a_run_wins(kim, hold, monkeypatch, act):
    first, *_ = [hold(text) for text in DARK]
    propose = running.redundancy

    def interrupted(survey):
        yield from propose(survey)
        act(kim.person(), first.id)

    with monkeypatch.context() as patch:
        patch.setattr(running, "redundancy", interrupted)
        assert outcomes(kim) == []
    # A delete takes the other wordings with it; an edit leaves them to the next run.
    assert (run(kim)["merged_count"], len(active(kim))) == ((0, 0) if act is delete else (2, 2))
    assert first.text not in [quote.quote for memory in active(kim) for quote in memory.evidence]


@pytest.mark.django_db(transaction=True)
def test_runs_at_the_same_moment_merge_once(kim):
    for text in DARK + HIKING:
        kim.note(text)

    def ask(_):
        try:
            return consolidate(kim.access, trigger=Run.Trigger.API)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert all(each.finished_at and not each.errors for each in pool.map(ask, range(4)))
    assert totals().merged == Memory.objects.filter(status=Status.MERGED).count() == 5


def test_the_command_has_a_dry_run(kim):
    for text in DARK:
        kim.note(text)
    for arguments, left in ((["--dry-run"], 3), ([], 1)):
        call_command("consolidate", "kim", *arguments, stdout=(printed := StringIO()))
        assert "3 merged into 1" in printed.getvalue()
        assert len(kim.memories()) == left
    assert totals().runs == 1
    with pytest.raises(CommandError):
        call_command("consolidate", "nobody")


def test_an_erased_profile_has_no_runs(kim):
    merged(kim)
    kim.call("DELETE")
    assert kim.request("POST", "/consolidate", {}).status_code == 409
    assert not Run.objects.exists()
