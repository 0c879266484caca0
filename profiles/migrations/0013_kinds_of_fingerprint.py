from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("profiles", "0012_webhooks_and_joining"),
    ]

    operations = [
        migrations.AddField(
            model_name="fingerprint",
            name="kind",
            field=models.CharField(
                blank=True,
                choices=[
                    ("turn", "Turn"),
                    ("tombstone", "Tombstone"),
                    ("imported", "Imported"),
                    ("answered", "Answered"),
                    ("undone", "Undone"),
                    ("feedback", "Feedback"),
                    ("llm", "Llm"),
                ],
                db_default="",
                max_length=10,
            ),
        ),
    ]
