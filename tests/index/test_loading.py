from dataclasses import fields, replace
from itertools import filterfalse
from uuid import UUID, uuid4

import pytest
from django.db import connection

from profiles.access.grants import set_grant
from profiles.index import notebook, rows, shelf
from profiles.index.cache import close, index_of
from profiles.index.notebook import close_notebook, notebook_of
from profiles.index.opened import Content, Kind, Sharing
from profiles.language.encoding.encoder import Encoder
from profiles.language.labels import Section
from profiles.memory.privacy.gate import Gate
from profiles.memory.writing.writer import writing
from profiles.models import Memory, Profile, Scope, Status
from profiles.models.details import Grant


@pytest.fixture
def spy(monkeypatch):
    def spy(owner, name, note=lambda *arguments: arguments):
        calls, real = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *arguments: calls.append(note(*arguments)) or real(*arguments))
        return calls

    return spy


@pytest.fixture
def small_cache(tune):
    tune(index_megabytes=1)
    shelf._recent.cache_clear()
    yield
    shelf._recent.cache_clear()


def held(api, text):
    memory_id = UUID(api.note(text)["id"])
    return index_of(api.access.profile).get(memory_id)


def copy_of(memory, **changes):
    return replace(memory, id=uuid4(), evidence=(replace(memory.evidence[0], id=uuid4()),), **changes)


def store(api, memories):
    with writing(api.person()) as writer:
        for memory in memories:
            writer.save(memory)


def pause(api):
    close(api.access.profile)
    close_notebook(api.access.profile)


def test_a_first_context_opens_only_what_bears_on_it_and_gives_the_same(kim, spy):
    cello = held(kim, "I play the cello")
    store(kim, [copy_of(cello) for _ in range(60)])
    kim.say("I keep bees")
    kim.say("Spent Saturday harvesting the honey.")
    before, listed = kim.context(query := "When did I harvest the honey?")["prompt"], kim.memories()
    pause(kim)
    opened = spy(rows, "_open")
    assert "bees" in kim.context("Recommend a book about bees")["prompt"]
    assert len(opened) <= 3
    assert (kim.context(query)["prompt"], kim.memories()) == (before, listed)


@pytest.mark.parametrize("edition", [None, 1])
def test_a_card_that_is_missing_or_out_of_date_is_worked_out_again(kim, edition):
    kim.say("I'm allergic to peanuts")
    profile, row = kim.access.profile, Memory.objects.get()
    payload = {name: value for name, value in row.open(profile).items() if name not in ("edition", "card")}
    misleading = {"edition": edition, "card": ["", "", None, "", False, False, False, ""]}
    row.seal((misleading if edition else {}) | payload)
    row.save()
    pause(kim)
    vectors = index_of(profile).all()[0].vectors
    signals = index_of(profile).signals(vectors, ["peanut"])
    assert (signals.vital.tolist(), signals.keyword.tolist()) == ([True], [1])
    assert signals.cosine[0] == pytest.approx(vectors.cosine(vectors))


@pytest.mark.parametrize(
    "grant",
    [
        Grant(),
        Grant(barred_sections=[Section.STYLE], barred_scenes=["work"]),
        Grant(sensitive="all", kinds={"health": "none"}),
    ],
)
def test_asking_once_for_an_audience_hides_what_asking_for_each_would(kim, grant):
    plain = held(kim, "I play the cello")
    of_health = replace(plain.content.reading, sensitivity="health")
    ways = {
        **{"kind": Kind.RULE, "section": Section.STYLE, "scenes": frozenset(["work"]), "sharing": Sharing.NONE},
        **{"heard_by": frozenset(), "sealed_reading": of_health},
        **dict.fromkeys(["pinned", "awaits_answer", "was_hidden", "sensitive", "correction", "restates"], True),
    }
    no_matter = {"text", "topics", "setting", "rule", "attribute", "metadata", "wording_share", "cut_from"}
    assert {*ways, *no_matter, "chosen_subject"} == {each.name for each in fields(Content)}
    bases = [plain.saying(heard_by=frozenset([str(kim.agent.id)]), sensitive=each) for each in (False, True)]
    kinds = [*bases, *(base.saying(**{name: value}) for base in bases for name, value in ways.items())]
    current = [copy_of(each, status=status) for each in kinds for status in (Status.ACTIVE, Status.PAUSED)]
    history = [copy_of(plain, status=Status.REPLACED, successor_id=each.id) for each in current]
    store(kim, current + history)
    set_grant(kim.person(), kim.agent.id, grant)
    pause(kim)
    gate = Gate(kim.access)
    refused = {*gate.index.refused_by(gate.admits)}
    assert refused == {*filterfalse(gate.admits, gate.index.all())}
    assert len(current) < len(refused) < len(gate.index)


def test_the_largest_person_does_not_push_the_others_out(kim, small_cache, spy):
    lee, cello = kim.about("lee"), held(kim, "I play the cello")
    lee.say("I keep bees")
    store(kim, [copy_of(cello) for _ in range(200)])
    for api in (kim, lee):
        api.context("What should I play?")
    loads = spy(rows, "fetch_rows")
    for api in (kim, lee, kim, lee):
        api.context("What should I play?")
    assert loads == []


@pytest.mark.parametrize("scope", [Scope.WRITE, Scope.DELETE])
def test_nothing_is_loaded_under_the_write_lock_even_if_the_cache_is_emptied(kim, spy, scope):
    kim.say("I keep bees. Spent Saturday mending the fence.")
    pause(kim)
    outside = len(connection.atomic_blocks)
    loads = [spy(module, "fetch_rows", lambda *_: len(connection.atomic_blocks)) for module in (rows, notebook)]
    with writing(kim.person(), scope) as writer:
        shelf._recent().clear()
        assert len(index_of(writer.profile)) == len(notebook_of(writer.profile)) == len(writer.notes()) == 1
    assert [{*each} for each in loads] == [{outside}, {outside}]


def test_a_writer_that_is_far_behind_gives_the_lock_back_to_catch_up(kim, spy):
    kim.say("I keep bees")
    stale = kim.person()
    index_of(stale.profile)
    Profile.objects.update(version=500)
    Memory.objects.update(version=500)
    outside, depths = len(connection.atomic_blocks), spy(rows, "fetch_rows", lambda *_: len(connection.atomic_blocks))
    with writing(stale) as writer:
        assert writer.index.version == 500
    assert {*depths} == {outside}


def test_an_index_that_is_still_in_use_is_not_found_again_once_closed(kim):
    kim.say("I keep bees")
    in_use = index_of(kim.access.profile)
    close(kim.access.profile)
    assert index_of(kim.access.profile) is not in_use


def test_a_new_rule_has_only_its_own_topic_encoded(kim, spy):
    def add(topic):
        kim.call("POST", "/memories", {"when": {"topic": topic}, "then": {"instruction": f"Cite a book on {topic}"}})

    for topic in ("sailing", "opera", "chess"):
        add(topic)
    kim.context("What is the capital of Peru?")
    add("beekeeping")
    encoded = spy(Encoder, "encode", lambda _, texts: texts)
    assert "book on beekeeping" in kim.context(query := "How do I look after a hive of bees?")["prompt"]
    assert encoded == [[query], ["beekeeping"]]
