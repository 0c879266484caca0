from urllib.parse import urlsplit

import pytest

from profiles.api import paging
from profiles.api.views import people

HOBBIES = ["bees", "chess", "pottery", "rowing", "juggling"]


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    for module in (paging, people):
        monkeypatch.setattr(module, "PAGE", 2)


def pages(api, route):
    while route is not None:
        page = api.call("GET", route)
        yield from page["results"]
        route = page["next"] and f"{route.partition('?')[0]}?{urlsplit(page['next']).query}"


@pytest.fixture
def notes(kim):
    return [kim.note(f"User enjoys {hobby}")["id"] for hobby in HOBBIES][::-1]


def test_deleting_while_paging_leaves_nothing(kim, notes):
    for memory in pages(kim, "/memories"):
        kim.call("DELETE", f"/memories/{memory['id']}")
    assert kim.texts() == []


def test_writing_while_paging_repeats_nothing(kim, notes):
    seen = []
    for memory, town in zip(pages(kim, "/memories"), ["Oslo", "Lima", "Accra", "Pune", "Graz"], strict=True):
        seen.append(memory["id"])
        kim.note(f"User has been to {town}")
        kim.call("PATCH", f"/memories/{notes[-1]}", {"metadata": {"town": town}})
    assert seen == notes


def test_an_offset_goes_on_by_cursor(kim, notes):
    assert [memory["id"] for memory in pages(kim, "/memories?offset=1")] == notes[1:]


def test_a_cursor_is_for_its_own_list(kim, notes):
    query = urlsplit(kim.call("GET", "/memories")["next"]).query
    for api, route in [(kim, "/preferences?"), (kim, "/memories?status=all&"), (kim.about("ada"), "/memories?")]:
        assert list(api.request("GET", route + query).json()) == ["cursor"]


@pytest.mark.parametrize(("query", "order"), [("", sorted(HOBBIES)), ("?top=4", HOBBIES[:4])])
def test_preferences_keep_their_order(kim, query, order):
    for place, key in enumerate(HOBBIES):
        kim.call("PUT", f"/preferences/hobby/{key}", {"value": "yes", "strength": 0.9 - place / 10})
    assert [memory["key"] for memory in pages(kim, f"/preferences{query}")] == order


def test_a_conversation_that_goes_on_between_pages_is_not_skipped(kim):
    for hobby in HOBBIES:
        kim.say(f"Took the {hobby} gear to the repair shop on Saturday.", conversation_id=hobby)
    listed = pages(kim, "/conversations")
    first = next(listed)
    kim.say("The boiler showed error F28 this morning.", conversation_id=HOBBIES[0])
    assert [each["conversation_id"] for each in (first, *listed)] == HOBBIES[::-1]


def test_erasing_people_while_paging_reaches_them_all(kim):
    for user in HOBBIES:
        kim.about(user).call("PUT")
    kim.root, erased = "/api/v1/users", []
    for person in pages(kim, ""):
        kim.about(person["id"]).call("DELETE")
        erased.append(person["id"])
    assert sorted(erased) == sorted(HOBBIES)
