from dataclasses import replace
from uuid import uuid4

from django.db import connection
from django.test.utils import CaptureQueriesContext

from profiles.index.rows import evidence_row, memory_row
from profiles.memory.history.merging import copies
from profiles.memory.reading.conversations import notes_of
from profiles.memory.writing.writer import writing
from profiles.models import Evidence, Memory, Question
from tests.consolidation.steps import active

LARGEST_PAGE = 120_000


def multiply(kim, originals, count):
    """Copies that reuse their originals' vectors, with a question and a conversation for each hundred."""
    profile = kim.person().profile
    profile.version += 1
    profile.save()
    made = [
        replace(each.saying(text=f"{each.text} {number}"), id=uuid4(), evidence=copies(each.evidence))
        for number in range(count // len(originals))
        for each in originals
    ]
    Memory.objects.bulk_create(memory_row(profile, memory) for memory in made)
    Evidence.objects.bulk_create(evidence_row(profile, memory, memory.evidence[0]) for memory in made)
    note = notes_of(kim.person())[0]
    for memory in made[::100]:
        Question.objects.create(profile=profile, kind=Question.Kind.REVIEW, memory_id=memory.id)
    with writing(kim.person()) as writer:
        writer.add_notes([replace(note, id=uuid4(), conversation=uuid4().hex) for _ in made[::100]])


def test_ten_thousand_memories_take_no_more_queries_and_are_paged(signed_in, kim):
    kim.say("I keep bees")
    kim.say("Whenever I ask for code, list the steps first")
    kim.say("How do I prune an apple tree?")
    originals = active(kim)
    pages = ("/", "/memory/", f"/memory/{originals[0].id}/", "/memory/conversations/", "/questions/", "/assistant/")
    requests = dict.fromkeys((*pages, "/try/")) | {
        "/memory/?": {"query": "bees", "page": 2},
        "/try/ask": {"query": "How do bees make honey?"},
    }

    def cost(page, fields):
        with CaptureQueriesContext(connection) as queries:
            response = signed_in.post(page, fields, follow=True) if fields else signed_in.get(page)
        assert response.status_code == 200
        assert len(response.content) < LARGEST_PAGE, page
        return len(queries)

    def costs_with(count):
        multiply(kim, originals, count)
        signed_in.post("/try/ask", {"query": "Hello"}, follow=True)  # which opens the new rows
        return {page: cost(page, fields) for page, fields in requests.items()}

    assert costs_with(2) == costs_with(9996)
    assert "Page 1 of 334" in signed_in.get("/memory/").text
    assert "Page 2 of 11" in signed_in.get("/questions/?page=2").text
    assert "Page 6 of 6" in signed_in.get("/memory/conversations/?page=9").text
