import json

import pytest

from profiles.errors import Forbidden
from profiles.memory.privacy.access_log import log_of, logged_looks
from profiles.models import Profile
from profiles.transfer import export
from profiles.transfer.rendering import stream_csv, stream_markdown

TEXTS = ["Keeps bees", "Plays the cello", "Collects stamps", "Likes figs"]


@pytest.fixture
def notes(kim, monkeypatch):
    monkeypatch.setattr(export, "BATCH", 1)
    return [kim.note(text) for text in TEXTS]


@pytest.mark.parametrize("stream", [export.stream_json, stream_markdown, stream_csv])
def test_what_is_deleted_during_a_download_is_left_out_of_the_rest(kim, notes, stream):
    chunks, begun = stream(kim.access), b""
    while not any(text.encode() in begun for text in TEXTS):
        begun += next(chunks)
    doomed, *others = [each for each in notes if each["text"].encode() not in begun][::-1]
    kim.call("DELETE", f"/memories/{doomed['id']}")
    rest = b"".join(chunks).decode()
    assert [each["text"] in rest for each in (doomed, *others)] == [False, True, True]


@pytest.mark.usefixtures("notes")
def test_a_download_breaks_off_when_its_agent_is_revoked(kim):
    chunks = export.stream_json(kim.access)
    Profile.objects.update(revoked=[str(kim.agent.id)])
    with pytest.raises(Forbidden):
        list(chunks)


@pytest.mark.usefixtures("notes")
def test_the_pieces_make_a_whole_export(kim, signed_in):
    response = signed_in.get("/privacy/export.json")
    assert response.streaming
    streamed, whole = json.loads(response.getvalue()), export.export(kim.person()).model_dump(mode="json")
    assert [*(streamed | {"exported_at": None}).items()] == [*(whole | {"exported_at": None}).items()]


@pytest.mark.usefixtures("notes")
def test_an_export_is_not_listed_again_in_the_next_but_the_person_sees_what_it_gave(kim):
    kim.context("How do I harvest honey from my bees?")
    kim.call("GET", "/export")
    log = kim.call("GET", "/export")["access_log"]
    assert [(each["route"], bool(each["memories"])) for each in log] == [("context", True), ("export", False)]
    latest, *_ = logged_looks(kim.person(), log_of(kim.person()))
    assert [memory.text for memory in latest.memories] == TEXTS
