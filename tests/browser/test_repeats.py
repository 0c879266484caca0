"""The second click of a double click lands on whatever the first has drawn in its place."""

import pytest
from playwright.sync_api import expect


def click_twice(page, button, has_changed):
    button.hover()
    box = button.bounding_box()
    place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*place)
    has_changed()
    page.mouse.click(*place)
    page.wait_for_timeout(1000)


@pytest.mark.parametrize("options", [{}, {"java_script_enabled": False}, {"reduced_motion": "reduce"}], ids=str)
def test_a_double_click_answers_one_question(browser, enter, live, options):
    with browser.new_context(**options) as context:
        page = enter(context.new_page())
        page.get_by_role("link", name="Privacy").click()
        page.get_by_label("Everything", exact=True).check()
        page.get_by_role("button", name="Save").click()
        expect(page.locator("#announcement")).to_contain_text("Saved")
        live.say("I keep bees. I play chess.")
        page.get_by_role("link", name="Questions").click()
        questions = page.locator(".question")
        first = page.locator(f"#{questions.first.get_attribute('aria-labelledby')}")
        click_twice(page, questions.first.locator("[value=no]"), lambda: first.wait_for(state="detached"))
        assert questions.count() == 1


def test_a_double_click_leaves_learning_paused(page, enter):
    enter(page).get_by_role("link", name="Privacy").click()
    click_twice(page, page.locator("form.state button"), page.locator(".state.paused").wait_for)
    assert page.locator(".state.paused").count() == 1


def test_a_tab_left_open_does_not_act_on_the_next_persons_memory(page, enter, live):
    enter(page).get_by_role("link", name="Privacy").click()
    lee, other_tab = live.about(f"{live.user}-lee"), page.context.new_page()
    other_tab.goto(lee.call("POST", "/portal-link", {})["url"])
    other_tab.get_by_role("button", name="Open my memory").click()
    expect(other_tab.get_by_text(f"Memory of {lee.user}")).to_be_visible(timeout=5000)
    page.locator("form.state button").click()
    expect(page.locator("#announcement")).to_contain_text("another memory")
    assert lee.say("I keep bees")
