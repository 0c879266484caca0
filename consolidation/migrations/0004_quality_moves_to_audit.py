"""Let go of the two models that `audit` has taken over. Their tables stay as they are."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0001_initial"),
        ("consolidation", "0003_quality_version"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("ProfileQuality"), migrations.DeleteModel("Snapshot")],
        ),
    ]
