from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("profiles", "0010_invented_people_and_agents_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="agent",
            name="client_id",
            field=models.CharField(blank=True, db_default="", default="", editable=False, max_length=100),
        ),
    ]
