from datetime import timedelta

from django.utils import timezone

from profiles.learning.pipeline import learn
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.turns import Message


def test_metadata_goes_on_what_is_learnt_without_its_secrets(kim):
    kim.say("I keep bees", metadata={"channel": "web", "password": "marigold"})
    kim.say("I live in Ghent")
    [found] = kim.call("POST", "/memories/search", {"metadata": {"channel": "web"}})["results"]
    assert (found["text"], found["metadata"]) == ("I keep bees", {"channel": "web", "password": "[removed]"})


def test_a_job_keeps_the_metadata_and_the_expiry(kim, tune, run_jobs):
    tune(clauses_at_once=1)
    messages, end = [Message("user", "I keep bees. I live in Ghent.")], timezone.now() + timedelta(days=3)
    assert learn(kim.access, messages, metadata={"channel": "web"}, expires_at=end).job
    run_jobs()
    assert [(each.content.metadata, each.expires_at) for each in memories_of(kim.access)] == [
        ({"channel": "web"}, end)
    ] * 2
