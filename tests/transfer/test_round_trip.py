import json
from contextlib import suppress
from datetime import UTC, datetime
from operator import attrgetter
from uuid import uuid4

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from profiles.errors import Refusal
from profiles.index.opened import Sharing
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.editing import Edit, edit
from profiles.memory.writing.remembering import remember
from profiles.models import Agent, Status
from profiles.transfer.export import export_json
from tests.transfer.files import SAMPLES, by_person, imported, post

TEXTS = st.sampled_from(
    [
        *("I live in Oslo", "I live in Porto", "I prefer dark mode", "I prefer light mode", "I'm a nurse"),
        *("I'm a teacher", "I have type 1 diabetes", "我对花生过敏", "Never mention my ex", "How do I tune Postgres?"),
        "Whenever I ask for code, list the steps first",
    ]
)
DAYS = st.dates(datetime(2020, 1, 1, tzinfo=UTC).date(), datetime(2026, 1, 1, tzinfo=UTC).date())
EDITS = [Edit(pinned=True), Edit(status=Status.PAUSED), Edit(text="I keep bees"), Edit(sharing=Sharing.NONE)]
STEPS = st.one_of(
    st.tuples(
        st.just("say"),
        TEXTS,
        st.fixed_dictionaries({}, optional={"scene": st.just("work"), "occurred_at": DAYS.map(str)}),
    ),
    st.tuples(
        st.just("note"),
        TEXTS | st.text(min_size=1, max_size=30),
        st.dictionaries(st.text(max_size=5), st.integers(0, 9), max_size=2),
    ),
    st.tuples(st.just("set"), TEXTS, st.sampled_from(Sharing)),
    st.tuples(st.just("edit"), st.integers(0, 9), st.sampled_from(EDITS)),
    st.tuples(st.just("import"), st.sampled_from(["rule.json", "aster-preferences.json"]), st.none()),
    st.tuples(st.just("privacy"), st.sampled_from(["sensitive", "always"]), st.booleans()),
)


def take(api, step):
    with suppress(Refusal):
        match step:
            case "say", text, fields:
                api.say(text, **fields)
            case "note", text, metadata:
                api.request("POST", "/memories", {"text": text, "metadata": metadata})
            case "set", text, sharing:
                remember(api.person(), text=text, sharing=sharing)
            case "edit", number, changes if held := memories_of(api.person()):
                held.sort(key=attrgetter("created_at", "revision"), reverse=True)  # or random ids break the ties
                edit(api.person(), held[number % len(held)].id, changes)
            case "import", name, _:
                imported(api, SAMPLES[name])
            case "privacy", ask_first, paused:
                set_privacy(api.person(), ask_first=ask_first, learning_paused=paused, never_remember=["chess"])


def substance(export):
    """Without what belongs to the place where it is kept: ids, the time of the last write, and today's fading."""
    export = json.loads(export)
    texts = {memory["id"]: memory["text"] for memory in export["memories"]}
    local = dict.fromkeys(["id", "updated_at", "consolidated_at", "strength", "confidence"])
    memories = [
        memory | local | {"consolidated_to": texts.get(memory["consolidated_to"])} for memory in export["memories"]
    ]
    return sorted(memories, key=json.dumps), [note | {"beside": None} for note in export["notes"]], export["settings"]


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(steps=st.lists(STEPS, min_size=3, max_size=10))
def test_export_import_export_is_stable(kim, steps):
    here, there = kim.about(uuid4().hex), kim.about(uuid4().hex)
    for step in steps:
        take(here, step)
    export = export_json(here.person())
    for api in (there, there, here):
        by_person(api.person(), export)
        assert substance(export_json(api.person())) == substance(export)


def test_on_another_server_the_evidence_still_names_its_agent(kim):
    kim.say("I keep bees")
    export = export_json(kim.person()).replace(b"Helpdesk", b"Elsewhere")
    lee = kim.about("lee")
    by_person(lee.person(), export)
    assert substance(export_json(lee.person())) == substance(export)
    assert not Agent.objects.get(name="Elsewhere").is_active


def test_an_export_is_settled_against_what_is_held(kim):
    kim.say("I live in Oslo", occurred_at="2024-01-01")
    lee = kim.about("lee")
    lee.say("I live in Porto")
    by_person(lee.person(), export_json(kim.person()))
    assert (lee.texts(), lee.texts("replaced")) == (["I live in Porto"], ["I live in Oslo"])


def test_an_agent_brings_words_and_history_but_none_of_the_persons_rights(kim, other_agent):
    kim.say("I live in Oslo", occurred_at="2024-01-01")
    kim.say("I live in Porto. Never mention my ex.")
    diabetes = remember(kim.person(), text="I have type 1 diabetes", sharing=Sharing.ALL)
    edit(kim.person(), diabetes.id, Edit(pinned=True, sensitive=False))
    set_privacy(kim.person(), transcript_days=30)
    lee = kim.about("lee")
    imported(lee, export_json(kim.person()))
    assert (lee.texts(), lee.texts("replaced")) == (kim.texts(), ["I live in Oslo"])
    export = json.loads(export_json(lee.person()))
    for memory in export["memories"]:
        assert (memory["rank"], memory["pinned"], memory["taboo"], memory["sharing"]) == (2, False, False, "heard")
        assert memory["confidence"] <= 0.95
        assert {memory["source"], *(each["source"] for each in memory["evidence"])} == {"bootstrapped"}
        assert {step["actor"] for step in memory["history"]} == {"agent"}
    assert export["settings"]["privacy"]["transcript_days"] == 0
    assert "diabetes" not in other_agent.about("lee").exported()


def test_memories_that_replace_each_other_are_refused(kim):
    kim.say("I keep bees")
    export = kim.call("GET", "/export")
    export["memories"][0]["consolidated_to"] = export["memories"][0]["id"]
    assert "each other's place" in post(kim.about("lee"), export).json()["file"][0]
