"""Files to import, and the ways to import them."""

import io
import json
import zipfile
from pathlib import Path

from django.conf import settings

from profiles.transfer.importing import import_upload
from profiles.transfer.surveying import Choice
from profiles.transfer.uploads import receive

SAMPLES = {
    path.name: path.read_bytes()
    for path in sorted((Path(__file__).parent / "samples").iterdir())
    if path.suffix not in (".md", "")
}
HARDER = {path.name: path.read_bytes() for path in (Path(__file__).parent / "samples/harder").iterdir()}


def as_bytes(file):
    return file if isinstance(file, bytes) else (file if isinstance(file, str) else json.dumps(file)).encode()


def post(api, file, query=""):
    return api.request("POST", f"/import{query}", as_bytes(file))


def imported(api, file, query=""):
    return api.call("POST", f"/import{query}", as_bytes(file))


def by_person(access, file, **choice):
    return import_upload(access, receive(access, [as_bytes(file)]), Choice(**choice))


def zipped(members, method=zipfile.ZIP_DEFLATED, into=io.BytesIO):
    archive = into()
    with zipfile.ZipFile(archive, "w", method) as writer:
        for name, content in members.items():
            writer.writestr(name, content)
    return archive.getvalue()


def claude_chat(*turns, name="Chat"):
    """Each turn is its text and its day."""
    messages = [{"sender": "human", "text": text, "created_at": f"{day}T10:00:00Z"} for text, day in turns]
    return {"uuid": name, "name": name, "chat_messages": messages}


def waiting_files(access):
    return list((settings.PREFSITE_HOME / "uploads").glob(f"{access.profile.id}.*"))
