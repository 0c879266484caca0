from dataclasses import replace

import numpy as np
import pytest
from django.urls import reverse
from django.utils import timezone

from consolidation.strategies.interface import Survey
from consolidation.strategies.redundancy import redundancy
from profiles.index.opened import Rule, Sharing
from profiles.language.encoding.encoder import DIMENSIONS, Vectors
from profiles.language.labels import Section
from profiles.memory.reading.memories import memory_of
from profiles.memory.reading.summaries import entries
from profiles.memory.writing.editing import Edit, edit
from profiles.models import Memory, Question, Rank, Source, Status
from tests.consolidation.steps import DARK, HIKING, active, merged, outcomes, run, sizes

ABOUT_KIM = [
    "I live in Oslo",
    "I am 41 years old",
    "My name is Kim",
    "I work at Acme",
    "I am from Cork",
    "I am married",
]
BASIC = {"section": Section.BASIC, "sensitive": False}


@pytest.mark.parametrize(("cosine", "merges"), [(0.61, True), (0.59, False)])
def test_similarity_finds_candidates(kim, hold, cosine, merges):
    vectors = np.zeros((2, DIMENSIONS))
    vectors[0, 0], vectors[1, :2] = 1, (cosine, np.sqrt(1 - cosine**2))
    held = [replace(hold(text), vectors=Vectors(vector)) for text, vector in zip(HIKING, vectors, strict=False)]
    assert bool([*redundancy(Survey(kim.access.profile, held, frozenset([held[1].id])))]) == merges


def test_wordings_become_one_memory_with_all_their_evidence(kim, hold):
    for text in DARK:
        hold(text, confidence=0.6)
    answer = run(kim)
    assert (answer["merged_count"], answer["new_memory_count"], answer["errors"]) == (3, 1, [])
    (memory,) = active(kim)
    assert sorted(quote.quote for quote in memory.evidence) == sorted(DARK)
    assert (memory.corroborations, memory.confidence) == (2, 0.7)
    originals = kim.memories("merged")
    assert [each["consolidated_to"] for each in originals] == [str(memory.id)] * 3
    assert all(each["consolidated_at"] for each in originals)


def test_an_agent_that_repeats_itself_corroborates_nothing(kim):
    assert memory_of(kim.person(), merged(kim, DARK)).confidence == 0.6


def test_a_merge_keeps_the_persons_words_and_a_pin(kim, hold):
    hold("I like hiking", source=Source.PERSON, days_ago=3)
    hold("I really enjoy hiking", content={"pinned": True})
    run(kim)
    (memory,) = active(kim)
    assert (memory.text, memory.confidence, memory.content.pinned) == ("I like hiking", 1, True)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({}, {"status": Status.PAUSED}),
        ({}, {"rank": Rank.INFERRED}),
        ({}, {"content": {"sensitive": True}}),
        ({}, {"content": {"sharing": Sharing.NONE}}),
        ({}, {"content": {"scenes": frozenset(["work"])}}),
        ({"content": {"sensitive": True}}, {"content": {"sensitive": True, "heard_by": frozenset()}}),
        ({"source": Source.PERSON}, {"source": Source.PERSON}),
        ({"content": {"rule": Rule("Be brief")}}, {"content": {"rule": Rule("Be brief", min_turns=3)}}),
    ],
)
def test_wordings_stay_apart_when_a_merge_would_change_what_they_mean_or_who_sees_them(kim, hold, one, other):
    hold(HIKING[0], **one)
    hold(HIKING[1], **other)
    answer = run(kim)
    assert (Memory.objects.filter(status=Status.MERGED).count(), answer["errors"]) == (0, [])


def test_originals_can_be_deleted_instead(kim, hold, settings):
    settings.PREFSITE_KEEP_ORIGINALS = False
    kim.note("User doesn't like hiking")
    result = merged(kim)
    assert kim.texts("merged") == []
    assert [each["consolidated_to"] for each in kim.memories("replaced")] == [str(result)]
    kim.call("DELETE", f"/memories/{result}")
    assert not Memory.objects.exists()


def test_deleting_a_merged_memory_reaches_its_originals(kim):
    kim.call("DELETE", f"/memories/{merged(kim)}")
    assert "hiking" not in kim.exported()


def test_a_correction_that_arrived_first_still_wins(kim, client):
    tea = kim.note("User actually prefers tea", confidence=0.9)
    kim.note("User likes coffee", confidence=0.6, occurred_at="2026-01-01T00:00:00Z")
    assert outcomes(kim) == ["replaced"]
    assert kim.texts() == ["User actually prefers tea"]
    client.force_login(kim.account())
    assert "User likes coffee" in client.get(reverse("memory", args=[tea["id"]])).text.partition("Previously")[2]


def test_a_correction_is_applied_only_once(kim):
    for text in ("User likes cake", "User likes coffee", "User actually prefers tea"):
        kim.note(text)
    kim.call("DELETE", f"/memories/{kim.memories('replaced')[0]['id']}")
    assert "replaced" not in outcomes(kim)


@pytest.mark.parametrize(
    ("old", "outcome"),
    [
        ({"confidence": 0.6, "days_ago": 1}, "replaced"),
        ({"confidence": 0.9, "days_ago": 1}, "asked"),
        ({"confidence": 0.9, "days_ago": 180}, "replaced"),
        ({"source": Source.PERSON, "days_ago": 900}, "asked"),
    ],
)
def test_a_conflict_weighs_rank_confidence_and_freshness(kim, hold, old, outcome):
    hold("I live in Oslo", **old)
    hold("User lives in Porto", source=Source.AGENT, confidence=0.6)
    assert outcomes(kim)[0] == outcome


def test_the_winner_keeps_the_losers_restrictions(kim, hold):
    hold("I live in Oslo", days_ago=9, content={"sensitive": True, "sharing": Sharing.NONE})
    hold("I live in Porto")
    assert run(kim)["groups"] == kim.memories() == []
    assert [(memory.text, memory.content.sharing) for memory in active(kim)] == [("I live in Porto", Sharing.NONE)]


def test_unsure_keeps_both_and_asks_once_even_after_a_merge(kim, hold):
    hold("I work as a nurse", days_ago=1)
    hold("I work as a teacher")
    assert outcomes(kim)[0] == "asked"
    hold("I work as a teacher.")
    later = outcomes(kim)
    assert "merged" in later
    assert "asked" not in later
    question = Question.objects.get()
    assert {question.memory_id, question.rival_id} == {memory.id for memory in active(kim)}


def test_a_summary_joins_up_to_five_and_leaves_them_active(kim, hold):
    for text in ABOUT_KIM[:3]:
        hold(text, content=BASIC)
    run(kim)
    assert (
        entries(active(kim))[0].text == f"I live in Oslo. I am 41 years old ({timezone.now():%Y-%m}). My name is Kim."
    )
    for text in ABOUT_KIM[3:]:
        hold(text, content=BASIC)
    run(kim)
    assert sizes(kim) == [1, 5]


def test_a_summary_never_mixes_scenes_or_sensitivities(kim, hold):
    for text, content in zip(ABOUT_KIM, [{}, {}, {"sensitive": True}, {"scenes": frozenset(["work"])}], strict=False):
        hold(text, content=BASIC | content)
    assert run(kim)["errors"] == []
    assert sizes(kim) == [1, 1, 2]


def test_a_summary_follows_its_sources(kim, hold):
    oslo, age, name, _ = (hold(text, content=BASIC) for text in ABOUT_KIM[:4])
    run(kim)
    kim.call("DELETE", f"/memories/{oslo.id}")
    edit(kim.person(), age.id, Edit(text="I am 42 years old"))
    edit(kim.person(), name.id, Edit(sensitive=True))
    assert sizes(kim) == [1, 1, 1]
    run(kim)
    assert sorted(entry.text for entry in entries(active(kim))) == [
        f"I am 42 years old ({timezone.now():%Y-%m}). I work at Acme.",
        "My name is Kim",
    ]
