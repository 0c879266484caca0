"""Put invented people into a data folder, far quicker than requests would: python -m benchmarks.crowd COUNT HELD"""

import os
import sys
from dataclasses import replace
from itertools import islice
from uuid import uuid4

import django

from benchmarks import invented

BATCH = 1000


def name_of(number: int, held: int) -> str:
    return f"crowd-{held}-{number}"


def add_people(count: int, held: int) -> None:
    from django.db import transaction

    from profiles.access.reach import as_system, profile_of
    from profiles.conf import reader
    from profiles.index.rows import evidence_row, memory_row
    from profiles.memory.writing.drafting import Origin, draft
    from profiles.models import Evidence, Memory, Profile, Source
    from profiles.models.details import Details

    notes = [reader().statement(text) for text in islice(invented.statements("en"), held)]
    drafts = [draft(as_system(Profile()), note, Origin(Source.SPEECH)) for note in notes]
    for start in range(0, count, BATCH):
        profiles, memories, evidence = [], [], []
        for name in (name_of(number, held) for number in range(start, min(start + BATCH, count))):
            profile = profile_of(name)
            profile.begin(Details(operator_id=name))
            profile.version = 1
            profiles.append(profile)
            for memory in (replace(each, id=uuid4()) for each in drafts):
                memories.append(memory_row(profile, memory))
                evidence.append(evidence_row(profile, memory, replace(memory.evidence[0], id=uuid4())))
        with transaction.atomic():
            Profile.objects.bulk_create(profiles)
            Memory.objects.bulk_create(memories)
            Evidence.objects.bulk_create(evidence)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "prefsite.settings"
    django.setup()
    add_people(*map(int, sys.argv[1:]))
