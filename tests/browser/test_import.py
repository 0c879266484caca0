"""Bringing a memory in: pasting, ticking, a pause, and the report."""

import json

import pytest
from playwright.sync_api import expect

from profiles.web.privacy_forms import MOST_TICKS
from tests.browser.hands import Mouse
from tests.browser.test_controls_looks import look_at
from tests.transfer.files import claude_chat

LIST = "My saved memories\n\n- Keeps bees\n- Plays the cello\n- [2025-13-45] Rows on Sundays"
CHATS = [
    claude_chat(("I keep bees. Which flowers suit them?", "2025-03-02"), name="Garden"),
    claude_chat(("I play the cello", "2025-04-11"), name="Music"),
]


@pytest.fixture(params=[True, False], ids=["JavaScript", "no JavaScript"])
def phone(request, browser, enter):
    with browser.new_context(java_script_enabled=request.param, viewport={"width": 375, "height": 700}) as context:
        hands = Mouse(enter(context.new_page()))
        hands.has_script = request.param
        yield hands


def paste(hands, text):
    hands.type("Or paste a list", text)
    hands.press("Preview the list")


def upload_while_paused(hands):
    hands.press("Pause all learning")
    expect(hands.page.get_by_role("button", name="Resume learning")).to_be_visible()
    file = {"name": "conversations.json", "mimeType": "application/json", "buffer": json.dumps(CHATS).encode()}
    hands.page.get_by_label("File to import").set_input_files(file)
    hands.press("Upload and preview")
    hands.tick(hands.page.get_by_label("Only me"))


def untick_all(hands):
    if hands.has_script:
        hands.use(hands.page.get_by_label("Tick all"))
    else:
        hands.follow("Untick all")
    expect(hands.page.locator("main :checked")).to_have_count(0)


def test_a_pasted_list_is_ticked_imported_and_reported(phone, live):
    page = phone.page
    phone.open("Privacy")
    paste(phone, LIST)
    expect(page.get_by_role("listitem").filter(has_text="Line 5")).to_contain_text("Rows on Sundays")
    untick_all(phone)
    phone.tick(page.get_by_label("Keeps bees"))
    phone.press("Import")
    for move in (page.wait_for_load_state, page.reload, page.go_back):
        move()
        expect(page.get_by_text("The import has finished")).to_be_visible()
        expect(page.locator(".listed strong")).to_have_text(["Line 1", "Line 5, date"])
    assert live.texts() == ["Keeps bees"]


def test_unticking_all_reaches_the_end_of_a_long_list(phone):
    phone.open("Privacy")
    paste(phone, "\n".join(f"Owns hive {number}" for number in range(MOST_TICKS + 2)))
    expect(phone.page.get_by_label("And 2 more")).to_be_checked()
    untick_all(phone)
    phone.press("Cancel")


def test_a_pause_is_explained_and_can_be_ended_there(phone, live):
    page = phone.page
    phone.open("Privacy")
    upload_while_paused(phone)
    expect(page.get_by_label("Conversation: Garden · March 2, 2025 · “I keep bees. Which")).to_be_checked()
    page.get_by_label("Conversation: Music").uncheck()
    phone.press("Import")
    expect(page.get_by_role("alert")).to_contain_text("Nothing was imported")
    phone.press("Resume learning and import")
    expect(page.get_by_text("The import has finished")).to_be_visible()
    assert live.texts() == ["I keep bees"]


def import_states(hands):
    hands.open("Privacy")
    paste(hands, "[01/02/2025] Keeps bees")
    expect(hands.page.get_by_role("alert")).to_be_visible()
    yield "paste refused"
    paste(hands, LIST)
    expect(hands.page.get_by_label("Tick all")).to_be_visible()
    yield "list preview"
    hands.press("Import")
    expect(hands.page.get_by_text("has finished")).to_be_visible()
    yield "import report"
    hands.follow("Import more")
    upload_while_paused(hands)
    yield "paused import"
    hands.press("Cancel")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_import_pages_pass_axe_and_fit_a_phone(page, enter, scheme):
    look_at(page, import_states(Mouse(enter(page))), scheme)
