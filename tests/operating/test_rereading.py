from uuid import UUID

import numpy as np
import pytest

from profiles.index.cache import close, index_of
from profiles.language.text import wording
from profiles.memory.history.undoing import undo
from profiles.memory.privacy.tombstones import keep_tombstones
from profiles.memory.writing.editing import Edit, edit
from profiles.memory.writing.writer import writing
from profiles.models import Change, Job, Memory, Profile
from profiles.upkeep import pick_up, upkeep


def without(payload, *names):
    return {name: value for name, value in payload.items() if name not in ("edition", "card", *names)}


def as_of_an_older_release(api):
    """Its one encoder had another name and another size."""
    profile = api.access.profile
    for row in Memory.objects.filter(profile=profile):
        row.seal(without(row.open(profile)) | {"encoders": ["older"]})
        row.vectors = profile.key.seal(np.ones(128, "<f2").tobytes(), owner=profile.id, label="vectors", row=row.id)
        row.save()
    Profile.objects.filter(id=profile.id).update(encoders="older")
    close(profile)


def as_the_patterns_read_it(api, **found):
    """Format 1 sealed no reading."""
    profile = api.access.profile
    for row in Memory.objects.filter(profile=profile):
        row.seal(without(row.open(profile), "sealed_reading") | found)
        row.save()
    Profile.objects.filter(id=profile.id).update(encoders="older")
    close(profile)


def vectors(api):
    return {memory.text: memory.vectors.joined().tolist() for memory in index_of(api.access.profile).all()}


def history():
    times = Memory.objects.order_by("id").values_list("revision", "said_at", "renewed_at", "updated_at")
    return list(times), Change.objects.count(), set(Profile.objects.values_list("changed_at"))


@pytest.mark.parametrize(
    ("query", "text"),
    [("Where can I buy a cello?", "I play the cello"), ("What should I cook for dinner?", "I'm vegan")],
)
def test_until_then_a_memory_is_found_by_keyword_and_topic(kim, query, text):
    kim.say(text), kim.say("I live in Oslo")
    as_of_an_older_release(kim)
    assert not any(map(any, vectors(kim).values()))
    assert [memory["text"] for memory in kim.context(query)["memories"]] == [text]


def test_a_start_queues_one_job_and_all_get_their_vectors_with_no_other_change(
    kim, run_jobs, django_assert_max_num_queries
):
    people = [kim, kim.about("lee"), kim.about("mei")]
    for person, text in zip(people, ("I keep bees", "I play the cello", "我对花生过敏"), strict=True):
        person.say(text)
    kim.say("I live in Oslo"), kim.say("I moved to Porto")
    for person in people:
        close(person.access.profile)
    expected, before = [*map(vectors, people)], history()
    for person in people:
        as_of_an_older_release(person)
    assert vectors(kim) != expected[0]
    with django_assert_max_num_queries(6):
        pick_up(), pick_up()
    assert Job.objects.filter(kind="reembed").count() == 1
    run_jobs()
    assert vectors(kim)["I keep bees"] == pytest.approx(expected[0]["I keep bees"], abs=0.03)
    for person, wanted in zip(people, expected, strict=True):
        close(person.access.profile)
        assert vectors(person) == {text: pytest.approx(vector, abs=0.03) for text, vector in wanted.items()}
    assert history() == before
    pick_up()
    assert not Job.objects.filter(kind="reembed", due_at__isnull=False).exists()


def test_a_memory_that_changes_meanwhile_gets_them_too(kim, run_jobs):
    oslo = UUID(kim.say("I live in Oslo")[0]["id"])
    porto = UUID(kim.say("I moved to Porto")[0]["id"])
    as_of_an_older_release(kim)
    edit(kim.person(), porto, Edit(pinned=True))
    close(kim.access.profile)
    pick_up(), run_jobs()
    undo(kim.person(), oslo)
    upkeep(), run_jobs()
    close(kim.access.profile)
    assert [any(vector) for vector in vectors(kim).values()] == [True, True]


def test_a_job_seals_a_reading_and_hides_what_is_now_seen_to_be_sensitive(kim, other_agent, run_jobs):
    kim.say("My brother is on parole")
    as_the_patterns_read_it(kim, sensitive=False)
    before = history()
    assert (kim.memories()[0]["subject"], len(other_agent.texts())) == (None, 1)
    pick_up(), run_jobs()
    assert (kim.memories()[0]["subject"]["role"], other_agent.texts(), history()) == ("brother", [], before)


def test_what_the_person_called_not_sensitive_stays_so(kim, other_agent, run_jobs):
    [memory] = kim.say("I have asthma")
    edit(kim.person(), UUID(memory["id"]), Edit(sensitive=False))
    as_the_patterns_read_it(kim)
    pick_up(), run_jobs()
    assert other_agent.texts() == ["I have asthma"]


def test_until_then_a_change_replaces_the_right_memory(kim):
    kim.say("I live in Oslo"), kim.say("My sister lives in Rome")
    as_the_patterns_read_it(kim)
    kim.say("I moved to Porto")
    assert kim.texts() == ["I moved to Porto", "My sister lives in Rome"]


@pytest.mark.parametrize(
    ("deleted", "turn"),
    [
        ("my brother are both left-handed", "me and my brother are both left-handed"),
        ("I have a parrot", "I have a parrot. He is called Biscuit and he is ten."),
        ("I play the oboe these days if you can believe it", "I play the oboe these days if you can believe it"),
        ("跟我们住在一起", "我爸有糖尿病 跟我们住在一起"),
    ],
)
def test_words_that_were_deleted_as_the_patterns_cut_them_stay_barred(kim, deleted, turn):
    assert kim.about("lee").say(turn)
    with writing(kim.access) as writer:
        keep_tombstones(writer, [writer.profile.key.digest("deleted", wording(deleted))])
    assert kim.say(turn) == []


def test_deleted_words_do_not_bar_a_longer_or_an_opposite_statement(kim):
    for text in ("I like tea", "我喜欢猫"):
        kim.call("DELETE", f"/memories/{kim.say(text)[0]['id']}")
    assert [len(kim.say(text)) for text in ("I like tea ceremonies", "我不喜欢猫")] == [1, 1]
