from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("profiles", "0009_no_provider_claims"),
    ]

    operations = [
        migrations.AddField(
            model_name="agent",
            name="client_id",
            field=models.CharField(blank=True, db_default="", default="", editable=False, max_length=100),
        ),
    ]
