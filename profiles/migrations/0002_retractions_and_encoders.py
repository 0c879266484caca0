from django.db import migrations, models

import profiles.models.people

FIRST_ENCODERS = "paraphrase-multilingual-MiniLM-L12-v2 all-MiniLM-L12-v2"


class Migration(migrations.Migration):
    dependencies = [("profiles", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Retraction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("entry", models.JSONField()),
            ],
            options={"ordering": ["id"]},
        ),
        # In two steps, since the rows that exist were not made by whatever encoders are current when this runs.
        migrations.AddField(
            model_name="profile",
            name="encoders",
            field=models.CharField(default=FIRST_ENCODERS, editable=False, max_length=200),
        ),
        migrations.AlterField(
            model_name="profile",
            name="encoders",
            field=models.CharField(default=profiles.models.people.current_encoders, editable=False, max_length=200),
        ),
    ]
