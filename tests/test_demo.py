import re
from datetime import timedelta
from io import StringIO

from django.core.management import call_command
from django.utils import timezone

from consolidation.models import Run
from consolidation.running import totals
from profiles.models import Change, Disclosure, Memory, Pattern, Profile, Question, Tally


def demo():
    call_command("demo", stdout=(printed := StringIO()))
    return re.findall(r"/portal/\S+", printed.getvalue())


def test_the_demo_fills_every_page_and_is_safe_to_repeat(client, transactional_db):
    demo()
    count, months_ago = Memory.objects.count(), timezone.now() - timedelta(days=90)
    assert {"active", "observed", "paused", "replaced"} <= set(Memory.objects.values_list("status", flat=True))
    assert all(model.objects.filter(at__lt=months_ago).exists() for model in (Change, Disclosure))
    assert all(model.objects.exists() for model in (Pattern, Question, Run))
    assert (Tally.objects.count(), totals().runs, Profile.objects.filter(is_invented=False).count()) == (0, 0, 0)
    maya, *others = demo()
    assert (len(others), Memory.objects.count()) == (2, count)
    client.post(maya)
    assert "Glasgow" in client.get("/memory/").text
