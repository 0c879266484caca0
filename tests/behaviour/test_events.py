from dataclasses import replace
from uuid import UUID

import pytest

from profiles.behaviour.events import forget_events, record_event
from profiles.behaviour.signs import Sign
from profiles.behaviour.votes import VoteTotal, vote_totals
from profiles.errors import Invalid
from profiles.memory.privacy.deleting import delete
from profiles.memory.writing.writer import writing
from profiles.models import Event, Pattern, Profile, Vote
from profiles.models.details import Grant, Privacy
from profiles.tuning import Tuning

RENAME = {"original": "userName = 1", "corrected": "user_name = 1", "language": "python"}


def choose(kim, **details):
    profile = kim.access.enrolled().profile
    profile.seal(replace(profile.details, **details))
    profile.save()


@pytest.mark.parametrize(
    ("type", "data", "field", "cause"),
    [
        ("sneeze", {}, "type", "code_sample"),
        ("correction", [], "data", "dictionary"),
        ("correction", {"original": "x"}, "data", "corrected: This field is required"),
        ("correction", RENAME | {"line_range": [1, "x"]}, "data", "line_range"),
        ("correction", RENAME | {"original": "x" * 20_001}, "data", "20000"),
        ("code_sample", {"code": {}, "language": "go"}, "data", "code"),
        ("tool_usage", {"tool": "make", "success": "perhaps"}, "data", "success"),
        ("confirmation", {"operation": " ", "required": True}, "data", "operation"),
        ("response_reaction", {"reaction": ["x"]}, "data", "asked_for_more"),
        ("task_outcome", {"success": True, "context_id": "7"}, "data", "context_id"),
        ("feature_vote", {"feature": "x"}, "data", "liked"),
    ],
)
def test_bad_input_is_named_and_stores_nothing(kim, type, data, field, cause):
    response = kim.request("POST", "/events", {"type": type, "data": data})
    assert response.status_code == 400
    assert cause in response.json()[field][0]
    assert not Profile.objects.exists()


@pytest.mark.parametrize(("type", "data"), [("sneeze", {}), ("correction", None)])
def test_the_operation_checks_its_own_input(kim, type, data):
    with pytest.raises(Invalid):
        record_event(kim.access, type=type, data=data)


def test_someone_unknown_has_no_patterns_or_corrections(kim, patterns):
    assert (patterns(), kim.call("GET", "/corrections/stats")) == ([], {"total": 0, "by_category": {}, "common": []})


def test_a_correction_is_kept_sealed_and_without_secrets(kim, report):
    data = RENAME | {"file_path": "app/users.py", "line_range": [3, 4]}
    assert report("correction", **data, reason="my password is hunter22")["redacted"] == ["password"]
    row = Event.objects.get()
    assert row.open(kim.access.profile)["data"] == data | {"reason": "my password is [removed]"}
    assert b"user_name" not in bytes(row.sealed)


def test_a_secret_reaches_no_pattern(report, patterns):
    report("tool_usage", 3, tool="curl https://kim:hunter22@example.com", success=True)
    assert patterns()[0]["value"] == "curl https://[removed]@example.com"


def test_stats_count_an_agents_own_corrections(kim, other_agent, report):
    report("correction", 2, **RENAME)
    report("correction", original="the colour", corrected="the color")
    assert kim.call("GET", "/corrections/stats") == {
        "total": 3,
        "by_category": {"naming": 2, "other": 1},
        "common": [
            {"original": "userName", "corrected": "user_name", "count": 2},
            {"original": "colour", "corrected": "color", "count": 1},
        ],
    }
    assert other_agent.call("GET", "/corrections/stats")["total"] == 0


def test_past_the_limit_the_oldest_correction_goes(kim, report, tune):
    assert (Tuning().most_corrections, Tuning().most_patterns) == (5000, 1000)
    tune(most_corrections=2)
    for word in "abc":
        report("correction", original="x", corrected=word)
    assert [each["corrected"] for each in kim.call("GET", "/corrections/stats")["common"]] == ["c", "b"]


@pytest.mark.parametrize("privacy", [Privacy(learning_paused=True), Privacy(never_remember=["Dana"])])
def test_what_the_person_does_not_want_learnt_is_not_kept(kim, report, privacy):
    choose(kim, privacy=privacy)
    report("correction", 5, **RENAME, reason="Dana asked")
    report("feature_vote", feature="Dana", liked=True)
    assert not any(model.objects.exists() for model in (Event, Pattern, Vote))


def test_an_agent_is_held_to_its_grant(kim, report, patterns):
    report("correction", 3, **RENAME, scene="work")
    for grant in (Grant(may_read=False), Grant(barred_scenes=["work"]), Grant(barred_sections=["tech_preferences"])):
        choose(kim, grants={str(kim.agent.id): grant})
        assert (patterns(), kim.call("GET", "/corrections/stats")["total"]) == ([], 0)
    choose(kim, grants={str(kim.agent.id): Grant(may_write=False)})
    assert kim.request("POST", "/events", {"type": "correction", "data": RENAME}).status_code == 403


def test_forgetting_takes_only_what_matches(kim, report):
    report("correction", original="Dana", corrected="Dan")
    report("correction", **RENAME)
    report("tool_usage", 5, tool="mail", success=True, context="writing to Dana")
    report("feature_vote", feature="Dana", liked=True)
    with writing(kim.person()) as writer:
        forget_events(writer, lambda text: "Dana" in text)
    assert [model.objects.count() for model in (Event, Pattern, Vote)] == [1, 1, 0]


def test_a_task_outcome_rates_its_context(kim, indent, report):
    indent("\t", 9)
    context = kim.context("Write a Python function that sorts a list")
    report("task_outcome", success=False, context_id=context["id"])
    assert kim.memories()[0]["confidence"] < context["memories"][0]["confidence"]


def test_a_vote_is_a_workflow_preference(kim, report):
    for liked, value, strength in [(True, "liked", 0.7), (False, "disliked", 0.3)]:
        report("feature_vote", 2, feature="inline-diff", liked=liked)
        [memory] = kim.call("GET", "/preferences?category=workflow")["results"]
        assert (memory["key"], memory["value"], memory["strength"]) == ("feature.inline-diff", value, strength)


def test_totals_are_hidden_below_five_voters(kim, report):
    for voter in "abcd":
        report("feature_vote", 2, by=kim.about(voter), feature="inline-diff", liked=True)
    assert vote_totals() == []
    report("feature_vote", feature="inline-diff", liked=False)
    assert vote_totals() == [VoteTotal("inline-diff", liked=4, disliked=1)]
    delete(kim.person(), UUID(kim.memories()[0]["id"]))
    assert vote_totals() == []


def quotes(act):
    if act.code and "'" in act.code.text:
        yield Sign("quotes", act.code.language, "single", "Writes strings in single quotes", "format/quotes")


def broken(act):
    raise RuntimeError


def test_an_operators_detectors_are_used_and_may_fail(kim, report, settings):
    settings.PREFSITE_DETECTORS = [f"{__name__}.broken", f"{__name__}.quotes"]
    report("code_sample", 5, code="x = 'a'", language="python")
    assert kim.call("GET", "/preferences/format/quotes.python")["value"] == "single"
