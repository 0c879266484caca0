import json

import pytest

from prefsite_client import Refused, Unavailable

VEGAN = [{"role": "user", "content": "I'm vegan."}]
BUSY = (503, b'{"detail": "The database is not answering."}')
PROXYS_OWN = (503, b"upstream reset")
LOST = "lose the answer"


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr("prefsite_client.calls.FIRST_PAUSE", 0.001)


def test_a_write_that_was_turned_away_is_sent_again(connect, person, proxy):
    proxy.faults = [BUSY, (429, b"{}", {"Retry-After": "0"})]
    connect().remember(person.user, "User keeps bees")
    assert (len(proxy.calls), person.texts()) == (3, ["User keeps bees"])


@pytest.mark.parametrize("fault", [LOST, PROXYS_OWN, (504, b"")])
def test_a_write_that_may_have_arrived_is_not(connect, person, proxy, fault):
    proxy.faults = [fault]
    with pytest.raises(Unavailable):
        connect().learn(person.user, VEGAN)
    assert len(proxy.calls) == 1


def test_a_conversation_with_an_id_is_sent_again_and_counts_once(connect, person, proxy):
    proxy.faults = [LOST]
    connect().learn(person.user, [VEGAN[0] | {"name": "Kim"}], conversation_id="c", speaker="Kim", metadata={"shop": 7})
    [memory] = person.memories()
    assert (len(proxy.calls), len(memory["evidence"])) == (2, 1)
    assert json.loads(proxy.calls[1][1]).items() >= {"speaker": "Kim", "metadata": {"shop": 7}}.items()


def test_a_read_is_sent_again(connect, person, proxy):
    person.note("User keeps bees")
    proxy.faults = [LOST, PROXYS_OWN]
    assert [each["text"] for each in connect().memories(person.user)] == ["User keeps bees"]


def test_it_gives_up_after_its_retries(connect, person, proxy):
    proxy.faults = [BUSY] * 3
    with pytest.raises(Unavailable, match="database"):
        connect(retries=1).profile(person.user)
    assert len(proxy.calls) == 2


def test_a_wait_longer_than_the_timeout_is_left_to_the_caller(connect, person, proxy):
    proxy.faults = [(429, b"{}", {"Retry-After": "60"})]
    with pytest.raises(Unavailable) as error:
        connect().profile(person.user)
    assert (error.value.retry_after, len(proxy.calls)) == (60, 1)


def test_a_refusal_is_final(connect, person, proxy):
    with pytest.raises(Refused):
        connect().remember(person.user, "")
    assert len(proxy.calls) == 1


@pytest.mark.parametrize("fault", [(200, b"<h1>Welcome</h1>"), (404, b"<h1>No</h1>"), (302, b"", {"Location": "/in"})])
def test_another_sites_answer_is_no_result(connect, person, proxy, fault):
    proxy.faults = [fault]
    with pytest.raises(Unavailable, match="Check the URL"):
        connect().profile(person.user)


def test_a_server_that_is_down_or_silent_is_unavailable(connect, down):
    with pytest.raises(Unavailable, match="ConnectError"):
        connect().remember("kim", "User keeps bees")
    down.listen()
    with pytest.raises(Unavailable, match="Timeout"):
        connect(timeout=0.05).profile("kim")
