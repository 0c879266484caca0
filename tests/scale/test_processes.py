import json
from concurrent.futures import ThreadPoolExecutor

from tests.scale.steps import finished, long_talk
from tests.servers import wait_for
from tests.transfer.files import claude_chat

HONEY = "How do I harvest honey?"


def test_a_memory_deleted_through_one_is_never_served_by_the_other(both):
    one, other = both
    finished(one, long_talk(one, "I keep bees"))
    [bees] = one.memories()
    assert ["bees" in each.context(HONEY)["prompt"] for each in both] == [True, True]
    one.call("DELETE", f"/memories/{bees['id']}")
    assert "bees" not in other.context(HONEY)["prompt"]
    assert other.request("GET", f"/memories/{bees['id']}").status_code == 404

    finished(other, long_talk(other, "I keep bees"))
    assert [each.texts("all") for each in both] == [[], []]


def test_nor_is_anything_from_before_an_erasure(both):
    one, other = both
    other.say("I keep bees")
    one.call("DELETE")
    assert "bees" not in other.context(HONEY)["prompt"]
    one.call("PUT")
    one.say("I play the cello")
    assert other.texts("all") == ["I play the cello"]


def test_twenty_at_once_through_both_make_one_memory(both):
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda each: each.say("I like figs"), both * 10))
    assert sorted(memory["change"] for [memory] in answers) == ["added"] + ["reinforced"] * 19


def test_an_agents_allowance_holds_across_them(both):
    with ThreadPoolExecutor(8) as pool:
        statuses = sorted(pool.map(lambda each: each.request("GET", "/stats").status_code, both * 160))
    assert statuses == [200] * 300 + [429] * 20


def test_the_worker_imports_what_a_web_process_received(site, both):
    one, other = both
    chats = [claude_chat(("Thanks", "2025-01-01"), name=str(number)) for number in range(300)]
    response = one.request("POST", "/import", json.dumps([*chats, claude_chat(("I keep bees", "2025-01-02"))]).encode())
    finished(other, response.headers["Location"].rpartition("/")[2])
    assert other.texts() == ["I keep bees"]
    wait_for(lambda: not any((site.one.home / "uploads").iterdir()))


def test_a_sign_in_through_one_holds_at_the_other(site, both):
    one, _ = both
    one.say("I keep bees")
    link = one.call("POST", "/portal-link", {})["url"]
    one.http.post(link, data={"csrfmiddlewaretoken": one.http.get(link).cookies["csrftoken"]})
    assert "I keep bees" in one.http.get(f"{site.other.url}/memory/").text
