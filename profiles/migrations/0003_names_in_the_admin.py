import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("profiles", "0002_retractions_and_encoders"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="agent",
            options={"verbose_name": "agent", "verbose_name_plural": "agents"},
        ),
        migrations.AlterField(
            model_name="agent",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now, editable=False, verbose_name="created at"),
        ),
        migrations.AlterField(
            model_name="change",
            name="reason",
            field=models.CharField(
                choices=[
                    ("said", "It was said in a conversation"),
                    ("written", "It was written directly"),
                    ("newer", "Something said later took its place"),
                    ("redundancy", "It was held in several wordings"),
                    ("conflict", "Two memories disagreed"),
                    ("summary", "It belongs with others"),
                    ("strategy", "This site's own tidying chose it"),
                    ("answer", "A question was answered"),
                    ("time", "Time passed"),
                    ("feedback", "An answer was rated"),
                    ("behaviour", "It was inferred from what you do"),
                    ("import", "It was imported"),
                    ("model", "A language model proposed it"),
                ],
                max_length=12,
            ),
        ),
    ]
