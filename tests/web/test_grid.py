import pytest

from profiles.memory.reading.conversations import notes_of
from profiles.transfer.export import export_json
from tests.transfer.files import by_person


def change(client, api, row, *, was, to):
    name = f"{api.agent.id.hex}-{row}"
    page = client.get("/agents/grid").context["form"]
    fields = {each.html_name: each.value() for each in page if each.value()}
    fields |= {each.html_initial_name: each.value() for each in page} | {f"initial-{name}": was, name: to}
    return client.post("/agents/grid", fields | {"agent": api.agent.id})


@pytest.fixture
def told(kim):
    for text in ("I have asthma", "I'm a Buddhist", "I love jazz", "Yesterday's dialysis ran two hours late."):
        kim.say(text)


def test_one_kind_of_sensitive_thing_is_given_or_kept_back(signed_in, kim, other_agent, told):
    change(signed_in, other_agent, "religion", was="heard", to="all")
    change(signed_in, kim, "health", was="heard", to="none")
    assert other_agent.texts() == kim.texts() == ["I love jazz", "I'm a Buddhist"]
    assert (kim.notes(), len(notes_of(kim.person()))) == ([], 1)
    assert kim.say("I have diabetes") == []


def test_a_section_is_kept_back_and_the_agents_own_page_keeps_the_exceptions(signed_in, kim, told):
    change(signed_in, kim, "interests", was=True, to="")
    change(signed_in, kim, "health", was="heard", to="none")
    assert kim.texts() == ["I'm a Buddhist"]
    signed_in.post(f"/agents/{kim.agent.id}/allow", {"rights": ["read"], "sensitive": "all", "notes": "heard"})
    assert kim.texts() == ["I love jazz", "I'm a Buddhist"]


def test_a_stale_page_changes_only_its_own_cell(signed_in, kim, told):
    change(signed_in, kim, "health", was="heard", to="none")
    cells = {f"{prefix}{kim.agent.id.hex}-health": "heard" for prefix in ("", "initial-")}
    signed_in.post("/agents/grid", cells | {"agent": kim.agent.id})
    assert "I have asthma" not in kim.texts()


def test_an_import_keeps_the_stricter_of_each_kind(signed_in, kim, told):
    change(signed_in, kim, "health", was="heard", to="none")
    saved = export_json(kim.person())
    change(signed_in, kim, "health", was="none", to="heard")
    change(signed_in, kim, "religion", was="heard", to="none")
    by_person(kim.person(), saved)
    assert kim.texts() == ["I love jazz"]
