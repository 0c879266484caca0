"""The Agents and Privacy pages, each worked with a mouse, by keyboard alone and without JavaScript."""

import json

from playwright.sync_api import expect

from tests.servers import HttpApi


def box(hands, name, role="checkbox"):
    return hands.page.get_by_role(role, name=name, exact=True)


def download(hands, start, name):
    with hands.page.expect_download() as started:
        start(name)
    return started.value.path().read_text("utf-8-sig")


def test_limiting_revoking_and_forgetting_an_agent(hands, live):
    live.say("I live in Oslo. I prefer short answers.")
    live.context("Where do I live?")
    hands.open("Agents")
    hands.follow("Helpdesk")
    expect(hands.page.get_by_text("Helpdesk asked what matters")).to_be_visible()
    hands.tick(box(hands, "About me"))
    hands.press("Save")
    expect(hands.page.locator("#withheld")).to_contain_text("I live in Oslo")
    assert live.texts() == ["I prefer short answers"]

    hands.press("Revoke")
    hands.hear("Revoked")
    assert live.request("GET", "/memories").status_code == 403
    hands.press("Let it back in")
    hands.hear("let back in")

    hands.follow("Delete all that it taught")
    expect(hands.page.get_by_role("listitem").filter(has_text="I prefer short answers")).to_be_visible()
    hands.press("Delete for good")
    hands.hear("Deleted")
    assert live.texts() == []


def test_making_replacing_and_revoking_a_token(hands, live, server):
    def shown():
        return HttpApi(server, hands.page.locator("#token").inner_text(), "me")

    live.say("I keep bees")
    hands.open("Agents")
    hands.type("Which tool is it for?", "Editor")
    hands.tick(box(hands, "Export all of it"))
    hands.type("Default scene", "work")
    hands.press("Make a token")
    first = shown()
    assert ("bees" in first.exported(), first.context("Hello")["scene"]) == (True, "work")

    hands.follow("I have copied it")
    hands.follow("Editor")
    hands.follow("Replace the token")
    hands.press("Make a new token")
    second = shown()
    assert (first.request("GET", "/memories").status_code, second.texts()) == (401, ["I keep bees"])

    hands.follow("I have copied it")
    hands.follow("Editor")
    hands.follow("Revoke")
    hands.press("Revoke for good")
    hands.hear("no longer works")
    assert second.request("GET", "/memories").status_code == 401


def test_choosing_what_is_remembered(hands, live):
    hands.open("Privacy")
    hands.press("Pause all learning")
    hands.hear("paused")
    assert live.say("I play the cello") == []
    hands.press("Resume learning")
    hands.hear("on again")

    hands.tick(box(hands, "Sensitive things", "radio"))
    hands.type("Other topics never to remember", "Dana")
    hands.type("Days to keep transcripts", "7")
    hands.press("Save")
    hands.hear("Saved")
    live.say("I have diabetes. My friend Dana lives in Rome. I keep bees.")
    assert live.texts() == ["I keep bees"]

    hands.follow("See my transcripts")
    expect(hands.page.get_by_text("I keep bees")).not_to_contain_text("Dana")
    hands.press("Learn from them again")
    hands.hear("Nothing new")


def test_forgetting_clearing_and_erasing(hands, live):
    live.say("I have diabetes. I play the cello.")
    hands.open("Privacy")
    hands.type("Forget everything about", "my health")
    hands.press("Preview")
    expect(box(hands, "I have diabetes")).to_be_checked()
    assert "health" not in hands.page.url
    hands.press("Forget for good")
    hands.hear("Forgotten")
    assert live.texts() == ["I play the cello"]

    hands.follow("Clear my memory")
    hands.press("Clear for good")
    hands.hear("empty")
    live.say("I keep bees")
    assert live.texts() == ["I keep bees"]

    hands.follow("Erase everything and stop")
    hands.press("Erase for good")
    expect(hands.page.get_by_role("heading", name="Your memory is erased")).to_be_visible()
    assert live.request("POST", "/memories", {"text": "User plays chess"}).status_code == 409


def test_exporting_and_importing(hands, live):
    live.say("I live in Oslo. I prefer dark mode.")
    hands.open("Privacy")
    for name in ("JSON", "Markdown", "CSV"):
        assert "I live in Oslo" in download(hands, hands.follow, f"Download {name}")
    hands.follow("Choose what goes in")
    pack = json.loads(download(hands, hands.press, "Download the pack"))
    assert [memory["value"] for memory in pack["memories"]] == ["dark"]

    hands.open("Privacy")
    file = {"name": "memories.txt", "mimeType": "text/plain", "buffer": b"I keep bees\nI play the cello"}
    hands.page.get_by_label("File to import").set_input_files(file)
    hands.press("Upload and preview")
    hands.page.wait_for_url("**/privacy/import/*")
    box(hands, "I play the cello").press("Space")
    hands.press("Import")
    expect(hands.page.get_by_text("The import has finished")).to_be_visible()
    assert live.texts() == ["I keep bees", "I live in Oslo", "I prefer dark mode"]
