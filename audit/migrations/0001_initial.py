"""Take over two models from `consolidation`. Their tables stay as they are."""

from functools import partial

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def relabel(old: str, new: str, apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Permissions belong to a content type, so users and groups keep theirs when it changes its app."""
    types = apps.get_model("contenttypes", "ContentType").objects.db_manager(editor.connection.alias)
    types.filter(app_label=old, model__in=["profilequality", "snapshot"]).update(app_label=new)
    types.clear_cache()


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("consolidation", "0003_quality_version"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("profiles", "0001_initial"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="ProfileQuality",
                    fields=[
                        (
                            "profile",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                primary_key=True,
                                serialize=False,
                                to="profiles.profile",
                            ),
                        ),
                        ("day", models.DateField()),
                        ("version", models.PositiveBigIntegerField(default=0)),
                        ("memories", models.PositiveIntegerField()),
                        ("score", models.FloatField(db_index=True)),
                        ("parts", models.JSONField(default=dict)),
                        ("faults", models.JSONField(default=dict)),
                    ],
                    options={"db_table": "consolidation_profilequality"},
                ),
                migrations.CreateModel(
                    name="Snapshot",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("day", models.DateField(unique=True)),
                        ("figures", models.JSONField(default=dict)),
                    ],
                    options={
                        "db_table": "consolidation_snapshot",
                        "permissions": [("reveal_text", "Can reveal and export a person's text")],
                    },
                ),
            ],
        ),
        migrations.RunPython(partial(relabel, "consolidation", "audit"), partial(relabel, "audit", "consolidation")),
    ]
