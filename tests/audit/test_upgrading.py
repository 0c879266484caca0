from datetime import date

from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from audit.models import ProfileQuality, Snapshot
from profiles.models import User

DAY = date(2026, 3, 3)


def test_scores_and_permissions_from_when_they_were_consolidations_carry_over(transactional_db, kim, client):
    memory = kim.say("I keep bees")[0]
    call_command("migrate", "audit", "zero", verbosity=0)
    before = MigrationLoader(connection).project_state(("consolidation", "0003_quality_version")).apps
    before.get_model("consolidation.Snapshot").objects.create(day=DAY)
    before.get_model("consolidation.ProfileQuality").objects.create(
        profile_id=kim.access.profile.id, day=DAY, memories=1, score=0.5
    )
    old = Permission.objects.filter(content_type__app_label="consolidation")
    support, ada = Group.objects.create(name="Support"), User.objects.create_user("ada", password="x", is_staff=True)
    support.permissions.add(old.get(codename="reveal_text"), Permission.objects.get(codename="view_memory"))
    ada.groups.add(support)
    ada.user_permissions.add(old.get(codename="view_snapshot"), old.get(codename="view_run"))

    call_command("migrate", verbosity=0)

    assert (Snapshot.objects.get().day, ProfileQuality.objects.get().score) == (DAY, 0.5)
    assert ada.get_group_permissions() == {"audit.reveal_text", "profiles.view_memory"}
    assert ada.get_user_permissions() == {"audit.view_snapshot", "consolidation.view_run"}
    assert set(old.values_list("content_type__model", flat=True)) == {"run"}
    client.force_login(ada)
    assert "bees" in client.post(f"/admin/memories/{memory['id']}/", {"reason": "Ticket 12"}).text
