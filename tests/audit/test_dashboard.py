from uuid import uuid4

import pytest
from django.utils import timezone

from audit.models import ProfileQuality
from audit.quality.scores import Part
from audit.quality.snapshots import take_snapshot
from profiles.memory.privacy.deleting import delete
from profiles.models import Memory, Profile, Tally


@pytest.mark.parametrize("count", [10, 10_000])
def test_the_queries_do_not_grow_with_the_profiles(admin_client, django_assert_max_num_queries, count):
    profiles = Profile.objects.bulk_create(Profile() for _ in range(count))
    row = {"day": timezone.localdate(), "memories": 3, "parts": dict.fromkeys(Part, 0.5)}
    ProfileQuality.objects.bulk_create(
        ProfileQuality(profile=profile, score=number / count, faults={"outdated": [[str(uuid4())]]}, **row)
        for number, profile in enumerate(profiles)
    )
    take_snapshot()
    with django_assert_max_num_queries(11):
        dashboard = admin_client.get("/admin/quality/")
    assert [row.profile_id for row, _ in dashboard.context["worst"]] == [profile.id for profile in profiles[:10]]
    assert f"<dd>{count:,}</dd>" in dashboard.text
    with django_assert_max_num_queries(6):
        assert str(profiles[0].id) in admin_client.get("/admin/quality/outdated/").text


def test_before_any_scoring_it_says_how_it_fills(admin_client):
    take_snapshot()
    assert "Nothing has been scored yet" in admin_client.get("/admin/quality/").text
    assert admin_client.get("/admin/quality/nonsense/").status_code == 404


def test_it_shows_peoples_verdicts_and_dropped_proposals(admin_client, kim):
    kim.say("I keep bees")
    delete(kim.person(), Memory.objects.get().id)
    for _ in range(3):
        Tally.add("confirmed", by="agent", name="Helpdesk")
    Tally.add("undone", by="strategy", name="redundancy")
    Tally.add("dropped", by="check", name="quote")
    page = admin_client.get("/admin/quality/").text
    assert "<td>Said by the person</td><td>1</td><td>0%</td><td>0%</td><td>100%</td><td>0%</td>" in page
    assert "<td>Helpdesk</td><td>4</td><td>75%</td><td>0%</td><td>25%</td><td>0%</td>" in page
    assert "<td>Redundancy</td><td>1</td><td>0%</td><td>0%</td><td>0%</td><td>100%</td>" in page
    assert "<td>The quote was never said</td><td>1</td>" in page


def test_a_features_votes_show_from_five_voters(admin_client, kim):
    for number in range(5):
        assert "<td>tabs" not in admin_client.get("/admin/votes/").text
        vote = {"type": "feature_vote", "data": {"feature": "tabs", "liked": number > 0}}
        kim.about(f"voter-{number}").call("POST", "/events", vote)
    assert "<td>tabs</td><td>5</td><td>4</td><td>1</td><td>80%</td>" in admin_client.get("/admin/votes/").text
