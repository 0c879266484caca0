from itertools import count
from typing import Any
from uuid import UUID

from django.db import migrations, models
from django.db.models.functions import Lower

TRY_IT = UUID(int=1)


def mark_invented(apps: Any, schema_editor: Any) -> None:
    """Only the demo's agents have no token, and only a sandbox hears "Try it" without having an account."""
    profiles = apps.get_model("profiles", "Profile").objects.using(schema_editor.connection.alias)
    demo = models.Q(
        evidence__agent__name__endswith=" (demo)", evidence__agent__token_hash=None, evidence__agent__owner=None
    )
    profiles.filter(demo | models.Q(evidence__agent=TRY_IT, user=None)).update(is_invented=True)


def number_namesakes(apps: Any, schema_editor: Any) -> None:
    """The first to be made keeps the name."""
    agents = apps.get_model("profiles", "Agent").objects.using(schema_editor.connection.alias).filter(owner=None)
    held, seen = {agent.name.casefold() for agent in agents}, {"try it"}
    for agent in agents.exclude(id=TRY_IT).order_by("created_at"):
        if agent.name.casefold() in seen:
            names = (f"{agent.name[:90]} ({number})" for number in count(2))
            agent.name = next(name for name in names if name.casefold() not in held | seen)
            agent.save(update_fields=["name"])
        seen.add(agent.name.casefold())


class Migration(migrations.Migration):
    dependencies = [("profiles", "0009_no_provider_claims")]

    operations = [
        migrations.AddField(
            model_name="profile",
            name="is_invented",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.RunPython(mark_invented, migrations.RunPython.noop),
        migrations.RunPython(number_namesakes, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="agent",
            constraint=models.UniqueConstraint(Lower("name"), condition=models.Q(owner=None), name="one_agent_a_name"),
        ),
    ]
