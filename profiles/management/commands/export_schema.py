import json
from typing import Any

from django.core.management.base import BaseCommand
from pydantic import TypeAdapter

from profiles.transfer.document import Export, Pack


class Command(BaseCommand):
    help = "Print the JSON schema of an export and of a memory pack."

    def handle(self, **options: Any) -> str:
        heading = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Prefsite export, version 1"}
        return json.dumps(heading | TypeAdapter(Export | Pack).json_schema(), indent=2)
