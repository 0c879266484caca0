"""After an action no part of a page is stale, and nothing that was typed is lost: with Back, reload and a slow line."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import Mouse


@pytest.fixture
def mouse(page, enter):
    return Mouse(enter(page))


def rows(page):
    return page.locator("article bdi")


def hold_answers(page, address):
    """Until the function that this returns is called."""
    held = []
    page.route(address, lambda route: held.append(route))

    def release():
        while not held:
            page.wait_for_timeout(50)
        held.pop().continue_()
        page.unroute(address)

    return release


def test_back_and_reload_keep_the_search_and_the_count_follows_a_delete(hands, live):
    live.say("I love jazz. I love opera. I live in Leeds.")
    hands.open("My memory")
    hands.tick(hands.page.get_by_role("radio", name="All"))
    hands.type("Search my memory", "lov")
    hands.press("Search")
    expect(hands.page.locator("#count")).to_have_text("2 memories")
    hands.follow("I love jazz")
    expect(hands.page.get_by_role("heading", name="Why this is known")).to_be_visible()
    for move in (hands.page.go_back, hands.page.reload):
        move()
        expect(hands.page.get_by_label("Search my memory")).to_have_value("lov")
        expect(rows(hands.page)).to_have_count(2)
    hands.follow("Delete", within=hands.menu("I love jazz"))
    hands.press("Delete for good")
    expect(hands.page.locator("#count")).to_have_text("1 memory")


def test_the_bulk_bar_stays_in_view_with_a_count_and_cancel_keeps_the_ticks_and_the_page(hands, live):
    live.call("POST", "/import", "\n".join(f"[2025-03-02] Owns stamp number {each}" for each in range(55)).encode())
    page, bar = hands.page, hands.page.get_by_role("form", name="With those ticked")
    hands.open("My memory")
    hands.follow("Next")
    expect(rows(page)).to_have_count(25)
    for number in (0, 1):
        hands.tick(page.locator(".tick input").nth(number))
    expect(bar).to_be_in_viewport()
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    assert "2" in [node.get("name", {}).get("value") for node in nodes]
    hands.press("Delete", within=bar)
    hands.press("Cancel")
    expect(page.locator(".tick :checked")).to_have_count(2)
    expect(page.get_by_text("Page 2 of 2")).to_be_visible()
    expect(bar).to_be_visible()


def test_the_preview_follows_a_pause_and_survives_a_reload(mouse, page, live):
    live.say("I'm vegan")
    mouse.open("Try it")
    mouse.type("Ask it something", "Where should I eat tonight?")
    mouse.press("Ask")
    expect(page.locator("#prompt")).to_contain_text("vegan")
    page.reload()
    mouse.press("Pause", within=mouse.menu("I'm vegan"))
    expect(page.get_by_role("list", name="What is left out")).to_contain_text("You paused it")
    expect(page.locator("#prompt", has_text="vegan")).to_have_count(0)


def test_a_message_typed_while_the_last_is_on_its_way_is_kept_and_sent(mouse, page, live):
    mouse.open("Try it")
    box, release = page.get_by_label("Tell an assistant about yourself"), hold_answers(page, "**/try/say")
    box.press_sequentially("I live in Berlin\nI live in Munich\n")
    release()
    expect(page.locator(".outcome")).to_have_count(2)
    release = hold_answers(page, "**/try/say")
    box.press_sequentially("I keep bees\nI play the")
    release()
    expect(page.locator(".outcome")).to_have_count(3)
    expect(box).to_have_value("I play the")
    expect(box).to_be_focused()
    page.get_by_role("log").get_by_role("button", name="Undo").dblclick()
    mouse.hear("Undone")
    assert live.texts() == ["I keep bees", "I live in Berlin"]


def test_a_message_that_does_not_arrive_comes_back_into_its_box(mouse, page):
    mouse.open("Try it")
    page.context.set_offline(True)
    (box := page.get_by_label("Tell an assistant about yourself")).press_sequentially("I keep bees\n")
    mouse.hear("did not work")
    expect(box).to_have_value("I keep bees")


def test_saving_one_form_keeps_the_others_and_redraws_the_rest(mouse, page):
    mouse.open("My assistant")
    mouse.choose("Units", "Metric")
    mouse.type("then", "list the steps first")
    page.locator("#new-rule").get_by_label("Only in these scenes").fill("study")
    mouse.choose("Theme", "Dark")
    mouse.press("Save", within=page.get_by_role("region", name="Appearance"))
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.get_by_label("Units", exact=True)).to_have_value("metric")
    mouse.press("Add the rule")
    expect(page.get_by_role("region", name="Scenes")).to_contain_text("1 memory")
    expect(page.get_by_label("then", exact=True)).to_have_value("")


def test_an_open_edit_outlasts_another_action_and_says_what_it_replaced(mouse, page, live):
    live.say("I keep bees. I love jazz. I live in Berlin.")
    mouse.open("My memory")
    mouse.follow("Edit", within=mouse.menu("I love jazz"))
    mouse.follow("Cancel")
    mouse.follow("Edit", within=mouse.menu("I keep bees"))
    mouse.type("What it says", "I live in Munich")
    mouse.press("Pin", within=mouse.menu("I love jazz"))
    mouse.hear("Pinned")
    page.get_by_role("button", name="Save").dblclick()
    mouse.hear("It replaced I live in Berlin")
    mouse.press("Undo")
    mouse.hear("Undone")
    assert live.texts() == ["I keep bees", "I live in Berlin", "I love jazz"]


def test_two_cells_of_the_grid_changed_on_a_slow_line_both_hold(mouse, page, live, server):
    live.say("I have asthma. I love jazz. I live in Leeds.")
    page.goto(f"{server.url}/agents/grid")
    release = hold_answers(page, "**/agents/grid")
    page.get_by_label("Helpdesk: Health").select_option("none")
    page.get_by_label("Helpdesk: Likes and habits").uncheck()
    release()
    expect(page.get_by_role("row", name="Likes and habits").get_by_text("0 of 1")).to_be_visible()
    assert live.texts() == ["I live in Leeds"]


def test_a_token_can_be_copied(mouse, page):
    page.context.grant_permissions(["clipboard-read"])
    mouse.open("Agents")
    mouse.type("Which tool is it for?", "Editor")
    mouse.press("Make a token")
    mouse.press("Copy")
    assert page.evaluate("navigator.clipboard.readText()") == page.locator("#token").text_content()
