"""Each page's job, with a mouse, by keyboard alone, and with JavaScript off."""

import re

from playwright.sync_api import expect


def cards(hands):
    return hands.page.locator("article bdi")


def test_overview(hands, live):
    live.say("I live in Leeds", occurred_at="2025-03-03T12:00:00Z")
    live.call("PUT", "/preferences/format/units", {"value": "metric"})
    live.context("What is the weather like where I live?")
    hands.open("Overview")
    expect(hands.page.get_by_role("region", name="Who I am")).to_contain_text("I live in Leeds")
    expect(hands.page.get_by_role("region", name="Learnt this week")).to_contain_text("Units: Metric")
    expect(hands.page.get_by_role("region", name="Who looked this week")).to_contain_text("Helpdesk")
    hands.follow("I live in Leeds", within=hands.page.get_by_role("region", name="Who I am"))
    hands.follow("Edit")
    hands.type("What it says", "I live in York")
    hands.press("Save", within=hands.page.locator("[data-stays]"))
    expect(cards(hands)).to_have_text(["I live in York"])


def test_finding_memories(hands, live):
    live.say("I'm allergic to peanuts")
    live.note("User edits in Vim", scenes=["work"])
    hands.open("My memory")
    hands.type("Search my memory", "花生过敏")
    hands.press("Search")
    expect(cards(hands)).to_have_text(["I'm allergic to peanuts"])
    hands.type("Search my memory", "")
    hands.unfold("Filters")
    hands.choose("Scene", "work")
    hands.press("Search")
    expect(cards(hands)).to_have_text(["User edits in Vim"])
    assert "work" not in hands.page.url


def test_adding_and_changing_a_memory(hands, live):
    hands.open("My memory")
    hands.add("I keep bees")
    hands.follow("Edit", within=hands.menu("I keep bees"))
    hands.type("What it says", "I keep hens")
    hands.press("Save")
    card = hands.card("I keep hens")
    hands.press("Pin", within=hands.menu("I keep hens"))
    expect(card).to_contain_text("Pinned")
    assert [(each["text"], each["pinned"]) for each in live.memories()] == [("I keep hens", True)]
    hands.press("Mark sensitive", within=hands.menu("I keep hens"))
    hands.hear("Marked as sensitive")
    assert live.texts() == []
    hands.press("Pause", within=hands.menu("I keep hens"))
    expect(card).to_contain_text("Paused")


def test_acting_on_many(hands, live):
    for text in ("I keep bees", "I play the oboe", "I live in Leeds"):
        live.note(text)
    hands.open("My memory")
    many = hands.page.get_by_role("form", name="With those ticked")

    def with_two(action):
        for text in ("I keep bees", "I play the oboe"):
            hands.tick(hands.page.get_by_role("checkbox", name=text))
        hands.press(action, within=many)

    with_two("Pause")
    hands.hear("Changed")
    assert live.texts() == ["I live in Leeds"]
    with_two("Delete")
    expect(hands.page.get_by_role("heading", name="Delete these 2 memories for good?")).to_be_visible()
    hands.press("Delete for good")
    expect(cards(hands)).to_have_text(["I live in Leeds"])


def test_restoring_what_faded(hands, live):
    live.call("PUT", "/preferences/format/units", {"value": "metric", "occurred_at": "2020-01-01T00:00:00Z"})
    hands.open("My memory")
    hands.follow("What has faded")
    hands.press("Restore", within=hands.menu("Units: Metric"))
    hands.hear("In use")
    assert live.texts() == ["format/units: metric"]


def test_a_memory(hands, live):
    live.say("I live in Berlin", occurred_at="2025-03-03T12:00:00Z")
    live.say("I live in Munich", occurred_at="2025-04-04T12:00:00Z")
    live.context("What is the weather like in Munich, where I live?")
    hands.open("My memory")
    hands.follow("I live in Munich")
    region = hands.page.get_by_role("region", name="Where it came from")
    expect(region).to_contain_text("You said this on 4 April 2025, to Helpdesk")
    hands.unfold("Sure. Why?")
    expect(region.get_by_text("You said this, which counts for 0.90 out of 1.")).to_be_visible()
    expect(hands.page.get_by_role("region", name="Where it was used")).to_contain_text("For an answer")
    expect(hands.page.get_by_role("region", name="History")).to_contain_text("I live in Berlin")
    hands.press("Undo")
    expect(cards(hands)).to_have_text(["I live in Berlin"])
    assert live.texts() == ["I live in Berlin"]
    hands.tick(hands.page.get_by_role("radio", name="Only me"))
    hands.press("Save")
    expect(hands.page.get_by_role("region", name="Who is told")).to_contain_text(re.compile("Not told: .*Helpdesk"))
    assert live.texts() == []


def test_questions(hands, live):
    live.say("I live in Berlin")
    hands.open("My memory")
    hands.add("I live in Berlin")
    hands.hear("known already")
    live.note("User lives in Munich")
    hands.open("Questions")
    expect(hands.page.locator("#question-count")).to_have_text("1")
    before, new = (hands.page.locator("blockquote").nth(number) for number in (0, 1))
    expect(before).to_contain_text("Berlin")
    expect(new).to_contain_text("Munich")
    assert before.bounding_box()["y"] == new.bounding_box()["y"]
    hands.press("It changed: use the new one")
    expect(hands.page.locator("#question-count")).to_be_empty()
    assert live.texts() == ["User lives in Munich"]


def test_settings_and_recommendations(hands, live):
    hands.open("My assistant")
    looks = hands.page.get_by_role("region", name="Appearance")
    hands.choose("Theme", "Dark")
    hands.press("Save", within=looks)
    expect(hands.page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(looks).to_contain_text("You set this")
    hands.press("Use this")
    expect(hands.page.locator("html")).to_have_attribute("data-contrast", "high-contrast")
    hands.choose("Units", "Metric")
    hands.press("Save", within=hands.page.get_by_role("region", name="Code, dates and units"))
    expect(hands.page.get_by_role("link", name="You set this")).to_have_count(3)
    hands.page.reload()
    hands.press("No thanks")
    hands.hear("Dismissed")
    assert live.call("GET", "/recommendations")["results"] == []
    assert live.texts() == ["format/units: metric", "ui/colorScheme: high-contrast", "ui/theme: dark"]


def test_rules_taboos_habits_and_scenes(hands, live):
    for _ in range(8):
        live.call("POST", "/events", {"type": "code_sample", "data": {"code": "if x:\n\ty\n", "language": "python"}})
    hands.open("My assistant")
    hands.choose("When", "I ask for code")
    hands.type("then", "list the steps first")
    hands.press("Add the rule")
    rule = hands.page.get_by_role("switch", name="list the steps first")
    expect(rule).to_be_checked()
    hands.type("Never bring up", "football")
    hands.press("Add")
    expect(hands.page.get_by_role("switch", name="Never bring up football")).to_be_checked()

    def told():
        return live.context("Write a Python function that indents code", intent="code_generation")["prompt"]

    assert all(each in told() for each in ("list the steps first", "Never bring up football", "tabs"))
    for switch in (rule, hands.page.get_by_role("region", name="Habits").get_by_role("switch", name="tabs")):
        hands.use(switch)
        expect(switch).not_to_be_checked()
    assert not any(each in told() for each in ("list the steps first", "tabs"))

    memory = live.note("User edits in Vim", scenes=["wrok"])
    hands.page.reload()
    hands.type("to", "work")
    hands.press("Rename")
    hands.hear("Renamed")
    assert live.call("GET", f"/memories/{memory['id']}")["scenes"] == ["work"]


def test_trying_it(hands, live):
    live.say("I love Thai food", scene="weekend")
    hands.open("Try it")
    hands.type("Tell an assistant about yourself", "I'm vegan")
    hands.press("Send")
    expect(hands.card("I'm vegan")).to_be_visible()
    expect(hands.page.get_by_role("log")).to_contain_text("there is no reply")
    hands.press("Pause", within=hands.menu("I'm vegan"))
    hands.hear("Paused")
    query = "Where should I eat tonight?"
    hands.type("Ask it something", query)
    hands.choose("Agent", "Helpdesk")
    hands.choose("Scene", "weekend")
    hands.press("Ask")
    expect(hands.page.get_by_role("list", name="What is left out")).to_contain_text("You paused it")
    assert hands.page.locator("#prompt").text_content() == live.context(query, scene="weekend")["prompt"]


def test_the_sandbox(hands, live):
    hands.open("Try it")
    hands.follow("Or use a sample instead.")
    hands.press("Load this conversation")
    hands.type("Ask it something", "What snack should I buy?")
    hands.press("Ask")
    expect(hands.page.locator("#prompt")).to_contain_text("peanuts")
    assert live.texts("all") == []
    hands.press("Clear the sandbox")
    expect(cards(hands)).to_have_count(0)


def test_conversations(hands, live):
    live.say("I keep bees. How do I prune an apple tree?", conversation_id="garden")
    live.say("I play the oboe", conversation_id="music")
    hands.open("My memory")
    hands.follow("Conversations")
    expect(hands.page.locator(".conversation")).to_have_count(2)
    hands.type("Search my conversations", "apples")
    hands.press("Search")
    expect(hands.page.locator(".conversation")).to_have_text([re.compile("Helpdesk.*I keep bees.*apple tree", re.S)])
    hands.unfold("Delete this conversation")
    hands.press("Delete for good")
    hands.hear("Deleted")
    assert (live.texts("all"), live.notes()) == (["I play the oboe"], [])


def test_people_and_pets(hands, live):
    for text in ("My partner is a nurse", "My friend Ana loves jazz", "I have a cat called Miso"):
        live.say(text)
    hands.open("My memory")
    hands.follow("People and pets")
    hands.follow("Partner")
    hands.choose("The same as", "Ana (Friend)")
    hands.press("Join the two")
    expect(cards(hands)).to_have_text(["My partner is a nurse", "My friend Ana loves jazz"])
    hands.type("Name", "Anna")
    hands.press("Save")
    expect(hands.page.locator("h1")).to_have_text("Anna Partner")
    hands.follow("Forget all about them…")
    hands.press("Forget for good")
    expect(hands.page.locator(".tiles h3")).to_have_text(["Miso Cat"])
    assert live.texts("all") == ["I have a cat called Miso"]


def test_the_timeline(hands, live):
    live.say("I live in Berlin", occurred_at="2025-03-03T12:00:00Z")
    live.say("I live in Munich", occurred_at="2025-09-09T12:00:00Z")
    hands.open("My memory")
    hands.follow("Timeline")
    expect(hands.page.get_by_role("region", name="What changed")).to_contain_text("Before: I live in Berlin")
    earlier, later = (bar.bounding_box() for bar in hands.page.locator(".timeline rect").all())
    assert abs(earlier["x"] + earlier["width"] - later["x"]) < 2
    hands.unfold("As a table")
    expect(hands.page.get_by_role("row", name="I live in Berlin 3 March 2025 9 September 2025")).to_be_visible()


def test_who_knows_what(hands, live):
    live.say("I have asthma. I love jazz.")
    hands.open("Agents")
    hands.follow("Who knows what")
    hands.choose("Helpdesk: Health", "Nothing")
    if (save := hands.page.get_by_role("button", name="Save")).is_visible():
        hands.use(save)
    hands.hear("Saved")
    expect(hands.page.get_by_role("row", name="Health").get_by_text("1 of 1")).to_have_count(0)
    assert live.texts() == ["I love jazz"]
