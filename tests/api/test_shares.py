"""Turns are counted, never timed. A request here runs until the test ends it."""

import asyncio
from weakref import WeakValueDictionary

import pytest

from profiles.api import shares
from profiles.api.shares import Work, turn


class Requests:
    def __init__(self, runner):
        self._runner, self._tasks, self.running = runner, {}, []

    def send(self, work, caller, people):
        async def request(name):
            async with turn(work, caller, name[2]):
                self.running.append(name)
                await asyncio.Event().wait()

        for person in people:
            name = (work, caller, person, len(self._tasks))
            self._tasks[name] = self._runner.get_loop().create_task(request(name))
        self._settle()

    def end_oldest(self):
        self._tasks[self.running.pop(0)].cancel()
        self._settle()

    def count(self, *, work=None, caller=None, person=None):
        return sum(
            all(wanted in (None, given) for wanted, given in zip((work, caller, person), name, strict=False))
            for name in self.running
        )

    def _settle(self):
        for _ in range(20):
            self._runner.run(asyncio.sleep(0))


@pytest.fixture
def requests(monkeypatch):
    monkeypatch.setattr(shares, "SLOW_SECONDS", 3600)
    monkeypatch.setattr(shares, "_queues", WeakValueDictionary())  # a queue serves one event loop
    with asyncio.Runner() as runner:
        yield Requests(runner)


def crowd(count):
    return [f"person-{number}" for number in range(count)]


def test_an_agent_that_writes_on_32_connections_runs_two_and_keeps_nobody_else_waiting(requests):
    requests.send(Work.WRITE, "greedy", crowd(32))
    requests.send(Work.WRITE, "modest", ["kim"])
    requests.send(Work.READ, "modest", ["kim"])
    assert (requests.count(caller="greedy"), requests.count(caller="modest")) == (2, 2)


def test_its_own_reads_do_not_wait_for_its_writes(requests):
    requests.send(Work.WRITE, "greedy", crowd(32))
    requests.send(Work.READ, "greedy", crowd(32))
    assert requests.count(work=Work.READ) == 4


@pytest.mark.parametrize("work", Work)
def test_a_person_waits_one_turn_behind_another_persons_32_requests(requests, work):
    requests.send(work, "helpdesk", ["heavy"] * 32)
    requests.send(work, "helpdesk", ["kim"])
    requests.end_oldest()
    assert requests.count(person="kim") == 1


def test_every_request_has_its_turn_in_the_end(requests):
    requests.send(Work.WRITE, "greedy", crowd(8) * 4)
    for _ in range(32):
        requests.end_oldest()
    assert requests.running == []


def test_slow_requests_make_room_for_as_many_again(requests, monkeypatch):
    monkeypatch.setattr(shares, "SLOW_SECONDS", 0)
    requests.send(Work.WRITE, "helpdesk", ["heavy"] * 32)
    requests.send(Work.WRITE, "helpdesk", crowd(32))
    assert (requests.count(), requests.count(person="heavy")) == (4, 2)


def test_a_request_that_was_slow_gives_back_its_place_once(requests, monkeypatch):
    monkeypatch.setattr(shares, "SLOW_SECONDS", 0)
    requests.send(Work.WRITE, "helpdesk", ["heavy"] * 2)
    monkeypatch.setattr(shares, "SLOW_SECONDS", 3600)
    requests.send(Work.WRITE, "helpdesk", crowd(32))
    requests.end_oldest()
    requests.end_oldest()
    assert requests.count() == 2


def test_the_site_runs_eight_transfers(requests):
    for caller in range(20):
        requests.send(Work.TRANSFER, caller, ["me"])
    assert requests.count() == 8
