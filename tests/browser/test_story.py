from playwright.sync_api import expect

from tests.browser.hands import Mouse
from tests.servers import Server


def test_from_the_first_link_to_a_deleted_memory(page, tmp_path):
    with Server(tmp_path) as server:
        page.goto(server.first_link())
        page.get_by_label("Username").fill("ada")
        page.get_by_label("Password", exact=True).fill("quiet-harbour-9")
        page.get_by_label("Password confirmation").fill("quiet-harbour-9")
        page.get_by_role("button", name="Create account").click()
        expect(page.get_by_role("heading", name="Try it")).to_be_visible()

        page.get_by_label("Tell an assistant").fill("I'm vegan and I prefer short answers")
        page.get_by_role("button", name="Send").click()
        expect(page.get_by_role("article").locator("bdi")).to_have_text(["I prefer short answers", "I'm vegan"])

        page.get_by_label("Ask it something").fill("Where should I eat tonight?")
        page.get_by_role("button", name="Ask").click()
        expect(page.locator("#prompt")).to_contain_text("I'm vegan")

        Mouse(page).menu("I'm vegan").get_by_role("link", name="Delete").click()
        page.get_by_role("button", name="Delete for good").click()
        expect(page.locator("#announcement")).to_have_text("Deleted.")
        expect(page.locator("#prompt")).not_to_contain_text("vegan")
        expect(page.locator("#prompt")).to_contain_text("short answers")


def test_editing_and_pausing_in_place_keep_the_focus(page, live, enter, server):
    live.say("I keep bees")
    enter(page).goto(f"{server.url}/memory/")
    Mouse(page).menu("I keep bees").get_by_role("link", name="Edit").click()
    page.locator("textarea:focus").fill("I keep hens")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("article", name="I keep hens")).to_be_focused()
    Mouse(page).menu("I keep hens").get_by_role("button", name="Pause").click()
    expect(page.locator("#announcement")).to_contain_text("Paused")
    assert live.texts() == []


def test_an_expired_sign_in_says_so_and_keeps_what_was_typed(page, enter, server):
    enter(page).goto(f"{server.url}/memory/")
    page.get_by_label("What should assistants know?").fill("I keep bees")
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Add").click()
    expect(page.locator("#announcement")).to_contain_text("signed out")
    expect(page.get_by_label("What should assistants know?")).to_have_value("I keep bees")


def test_what_was_typed_can_be_sent_after_signing_in_again_in_another_tab(page, live, enter, server):
    enter(page).goto(f"{server.url}/memory/")
    page.get_by_label("What should assistants know?").fill("I keep bees")
    page.context.clear_cookies()
    enter(page.context.new_page()).wait_for_load_state()
    page.get_by_role("button", name="Add").click()
    expect(page.locator("#announcement")).to_have_text("Added.")
    assert live.texts() == ["I keep bees"]


def test_a_failed_request_says_so_and_keeps_what_was_typed(page, enter, server):
    enter(page).goto(f"{server.url}/memory/")
    page.get_by_label("What should assistants know?").fill("I keep bees")
    page.context.set_offline(True)
    page.get_by_role("button", name="Add").click()
    expect(page.locator("#announcement")).to_contain_text("did not work")
    expect(page.get_by_label("What should assistants know?")).to_have_value("I keep bees")


def test_a_search_follows_the_typing_and_is_kept_from_page_to_page(page, live, enter, server):
    for number in range(31):
        live.note(f"User owns stamp number {number}")
    live.say("I keep bees")
    enter(page).goto(f"{server.url}/memory/")
    # A pause in the typing searches for "sta", which finds as many. The last answer would then undo "Next".
    with page.expect_response(lambda response: "query=stam" in (response.request.post_data or "")):
        page.get_by_label("Search my memory").press_sequentially("stam")
    expect(page.locator("#count")).to_have_text("31 memories")
    expect(page.get_by_label("Search my memory")).to_be_focused()
    (hands := Mouse(page)).follow("Next")
    expect(page.get_by_role("article")).to_have_count(1)
    hands.tick(page.get_by_label("Tick all"))
    hands.press("Pause", within=page.get_by_role("form", name="ticked"))
    expect(page.locator("#announcement")).to_have_text("Changed 1 memory.")
    assert len(live.texts()) == 31


def test_the_schemas_viewer_works_under_the_policy(page, server):
    page.goto(f"{server.url}/api/v1/docs")
    expect(page.get_by_text("Learn from a conversation")).to_be_visible()
