import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("profiles", "0003_names_in_the_admin"),
    ]

    operations = [
        migrations.AddField(
            model_name="signinlink",
            name="agent",
            field=models.ForeignKey(
                db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, to="profiles.agent"
            ),
        ),
        migrations.AlterField(
            model_name="disclosure",
            name="route",
            field=models.CharField(
                choices=[
                    ("context", "Context"),
                    ("read", "Read"),
                    ("export", "Export"),
                    ("reveal", "Reveal"),
                    ("sign_in", "Sign In"),
                ],
                max_length=10,
            ),
        ),
    ]
