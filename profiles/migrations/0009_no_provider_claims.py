from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def drop_claims(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("socialaccount", "SocialAccount").objects.using(schema_editor.connection.alias).update(extra_data={})


class Migration(migrations.Migration):
    dependencies = [("profiles", "0008_notes")]

    operations = [migrations.RunPython(drop_claims)]
