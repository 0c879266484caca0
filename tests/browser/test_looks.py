"""Every page in every state: readable by all, and no wider than a phone."""

import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.hands import Mouse

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
PAGES = (
    "/",
    "/memory/",
    "/memory/people/",
    "/memory/timeline/",
    "/memory/conversations/",
    "/agents/grid",
    "/questions/",
    "/assistant/",
    "/try/",
    "/try/sandbox/",
)
PHONE, DESKTOP = {"width": 375, "height": 740}, {"width": 1200, "height": 800}


def live_a_little(live, hands):
    """Invented. Returns the address of a memory with a past."""
    hands.open("My memory")
    hands.add("I work at Acme")
    hands.hear("Added")
    live.note("User works at Globex")
    live.say("I live in Berlin", occurred_at="2025-03-03T12:00:00Z")
    moved = live.say("I live in Munich", occurred_at="2025-04-04T12:00:00Z")[0]
    live.say("I'm allergic to peanuts. I prefer short answers. I love hiking. 我喜欢喝绿茶")
    live.say("Whenever I ask for code, list the steps first. Never mention my ex.")
    live.say("I prefer detailed answers", scene="study")
    live.chat("How do I prune an apple tree?", "I'd use Felco 2 secateurs, in February.", conversation_id="garden")
    live.chat("Spent Saturday mending the fence.", "Well done.", "Forget that.")
    live.say("My son Leo is six. I have a cat called Miso. The plumber is coming tomorrow to look at the boiler.")
    live.note("User's favourite page is https://example.com/" + "long" * 30)
    for _ in range(8):
        live.call("POST", "/events", {"type": "code_sample", "data": {"code": "if x:\n\ty\n", "language": "python"}})
    live.context("What is the weather like in Munich, where I live?")
    return f"/memory/{moved['id']}/"


def states(hands, live, url):
    page = hands.page
    for path in PAGES:
        page.goto(url + path)
        yield f"empty {path}"
    memory = live_a_little(live, hands)
    for name, path in {**dict(zip(PAGES, PAGES, strict=True)), "a memory": memory, "missing": "/nowhere"}.items():
        page.goto(url + path)
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        yield name
    page.goto(f"{url}/memory/people/")
    hands.follow("Leo")
    yield "a person"
    hands.follow("Forget all about them…")
    yield "forgetting a person"
    hands.open("My memory")
    hands.add("I have asthma")
    hands.follow("Edit", within=hands.menu("I love hiking"))
    hands.follow("Delete", within=hands.menu("I live in Munich"))
    hands.tick(page.get_by_role("checkbox", name="I work at Acme"))
    yield "changing"
    hands.press("Delete", within=page.get_by_role("form", name="ticked"))
    expect(page.get_by_role("heading", name="for good")).to_be_visible()
    yield "deleting many"
    hands.open("Try it")
    hands.type("Tell an assistant about yourself", "I'm vegan. I prefer detailed answers.")
    hands.press("Send")
    hands.type("Ask it something", "Where should I eat tonight?")
    hands.press("Ask")
    expect(page.locator("#prompt")).to_be_visible()
    yield "trying"
    hands.follow("Or use a sample instead.")
    hands.press("Load this conversation")
    hands.hear("loaded")
    yield "sample"


def faults(page):
    found = Axe().run(page, options=WCAG).response["violations"]
    return [(each["id"], node["html"], node["failureSummary"]) for each in found for node in each["nodes"]]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_passes_axe_and_fits_a_phone(page, enter, live, server, scheme):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    for state in states(Mouse(enter(page)), live, server.url):
        for size in (PHONE, DESKTOP):
            page.set_viewport_size(size)
            page.evaluate("scrollTo(0, 0)")
            if folder := os.environ.get("PREFSITE_TEST_SCREENSHOTS"):
                name = "-".join([*(state.replace("/", " ").split() or ["overview"]), scheme, str(size["width"])])
                page.screenshot(path=f"{folder}/{name}.png", full_page=True)
            assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], state
            assert faults(page) == [], state


@pytest.mark.parametrize(("theme", "device"), [("dark", "light"), ("light", "dark")])
def test_the_persons_own_look_beats_the_devices(page, enter, live, server, theme, device):
    look = {"theme": theme, "font": "monospace", "layout": "spacious", "colorScheme": "high-contrast"}
    for key, value in look.items():
        live.call("PUT", f"/preferences/ui/{key}", {"value": value})
    page.emulate_media(color_scheme=device)
    page.set_viewport_size(PHONE)
    enter(page)
    for path in PAGES:
        page.goto(server.url + path)
        expect(page.locator("h1")).to_have_css("color", "rgb(255, 255, 255)" if theme == "dark" else "rgb(0, 0, 0)")
        assert "monospace" in page.evaluate("getComputedStyle(document.body).fontFamily")
        assert (page.evaluate("document.documentElement.scrollWidth"), faults(page)) == (375, []), path


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("colour", ["#ffdd00", "#00ff00", "#000000"])
def test_any_colour_of_the_operators_can_be_read(page, enter, live, colour, scheme):
    live.say("I keep bees")
    page.route("**/colour.css", lambda route: route.fulfill(body=f":root{{--brand:{colour}}}", content_type="text/css"))
    page.emulate_media(color_scheme=scheme)
    Mouse(enter(page)).open("My memory")
    assert faults(page) == []


def test_times_are_in_the_readers_zone(browser, enter, live):
    live.say("I keep bees", occurred_at="2025-03-03T20:00:00Z")
    with browser.new_context(timezone_id="Asia/Shanghai") as context:
        hands = Mouse(enter(context.new_page()))
        hands.open("My memory")
        expect(hands.card("I keep bees")).to_contain_text("4 March 2025")


def test_a_screen_shows_many_memories_and_a_phone_has_room_for_a_finger(page, enter, live, server):
    for number in range(12):
        live.note(f"User owns a stamp from the year {1900 + number}, found at a fair")
    enter(page).goto(f"{server.url}/memory/")
    in_view = "rows => rows.filter(row => row.getBoundingClientRect().bottom <= innerHeight).length"
    for size, least in (({"width": 1280, "height": 720}, 10), ({"width": 375, "height": 667}, 4)):
        page.set_viewport_size(size)
        assert page.get_by_role("article").evaluate_all(in_view) >= least
    assert min(link.bounding_box()["height"] for link in page.locator("header :is(a, button)").all()) >= 44
    page.goto(f"{server.url}/try/")
    for text in ("I keep bees", "I play the oboe", "I live in Leeds"):
        Mouse(page).type("Tell an assistant about yourself", text)
        page.keyboard.press("Enter")
    expect(page.locator(".outcome")).to_have_count(3)
    top, bottom = (page.locator(each).bounding_box()["y"] for each in ("#say", "#ask-button"))
    assert bottom - top < 667 / 1.5
