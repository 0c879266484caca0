from datetime import date, timedelta
from uuid import UUID

from django.utils import timezone

from profiles.memory.history.timeline import Lane, timeline_of
from profiles.memory.writing.editing import Edit, edit
from profiles.web.views.timeline import draw


def test_homes_follow_one_another_and_a_correction_is_no_move(kim):
    kim.say("I live in Berlin", occurred_at="2024-03-03T12:00:00Z")
    moved = kim.say("I live in Munchen", occurred_at="2025-04-04T12:00:00Z")[0]
    kim.say("My sister lives in Porto")
    edit(kim.person(), UUID(moved["id"]), Edit(text="I live in Munich"))
    life = timeline_of(kim.person())
    assert [(span.memory.text, span.first, span.last) for span in life.lanes[Lane.HOMES]] == [
        ("I live in Berlin", date(2024, 3, 3), date(2025, 4, 4)),
        ("I live in Munich", date(2025, 4, 4), None),
    ]
    assert [(each.before.text, each.after.text) for each in life.changes] == [("I live in Berlin", "I live in Munich")]
    [(_lane, _y, bars)] = draw(life.lanes, date(2026, 5, 6)).lanes
    assert [(bar.x, bar.width) for bar in bars] == [(0, 50), (50, 50)]


def test_only_what_lies_ahead_is_coming_up(kim):
    kim.say("We went to the aquarium yesterday.")
    kim.say("The plumber is coming tomorrow to look at the boiler.")
    [coming] = timeline_of(kim.person()).coming
    assert (coming.day, "plumber" in coming.said.text) == (timezone.localdate() + timedelta(days=1), True)
