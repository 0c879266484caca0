import hashlib

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def add_issuers(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The issuer of the last sign-in comes first, since the setting may have been changed along with the upgrade."""
    accounts = apps.get_model("socialaccount", "SocialAccount").objects.using(schema_editor.connection.alias)
    for account in list(accounts.filter(provider="sso")):
        if issuer := account.extra_data.get("id_token", {}).get("iss") or settings.PREFSITE_OIDC_URL:
            issuer = issuer.partition("/.well-known/")[0].rstrip("/")
            accounts.filter(pk=account.pk).update(uid=hashlib.sha256(f"{issuer}\0{account.uid}".encode()).hexdigest())


class Migration(migrations.Migration):
    dependencies = [
        ("profiles", "0004_link_agent"),
        ("socialaccount", "0006_alter_socialaccount_extra_data"),
    ]

    operations = [migrations.RunPython(add_issuers)]
