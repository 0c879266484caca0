"""The server is killed twenty times, at moments chosen by chance, while four callers write."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx
import pytest

from tests.servers import Server, wait_for

KILLS = 20
SAID = ["I keep bees", "I live in Berlin", "I play the cello"]
STATES = ([], SAID, ["I keep bees", "I moved to Lisbon", "I play the cello"], ["I keep bees", "I play the cello"], [])


class Writer:
    """Takes one person after another through the steps. `STATES[n]` is what they hold after `n` of them."""

    def __init__(self, agent, name):
        self.people = (agent.about(f"{name}-{number}") for number in count())
        self.acknowledged = {}

    def write_until_cut_off(self):
        with suppress(httpx.TransportError):
            for person in self.people:
                self.acknowledged[person] = 0
                for _step in self._steps(person):
                    self.acknowledged[person] += 1

    def _steps(self, person):
        yield person.say(". ".join(SAID))
        yield (touched := person.say("I moved to Lisbon"))
        [lisbon] = (memory for memory in touched if memory["status"] == "active")
        yield person.call("DELETE", f"/memories/{lisbon['id']}")
        yield person.call("DELETE")


@pytest.mark.sqlite
def test_every_acknowledged_write_is_there_and_none_is_half_done(tmp_path):
    chance = random.Random(1)
    with Server(tmp_path) as server, ThreadPoolExecutor(4) as pool:
        agent = server.agent()
        writers = [Writer(agent, name) for name in "abcd"]

        def acknowledged():
            return sum(sum(list(writer.acknowledged.values())) for writer in writers)

        for _ in range(KILLS):
            goal = acknowledged() + chance.randint(1, 16)
            writing = [pool.submit(writer.write_until_cut_off) for writer in writers]
            try:
                wait_for(lambda goal=goal: acknowledged() >= goal)
                time.sleep(chance.random() / 20)
            finally:
                server.kill()
            for each in writing:
                each.result()
            server.start()

        for person, steps in (each for writer in writers for each in writer.acknowledged.items()):
            # The write that was cut off may have been done, but then whole.
            assert person.texts() in STATES[steps : steps + 2], (person.user, steps)
            history = [memory for memory in person.memories("all") if memory["status"] != "active"]
            assert len(history) == ("I moved to Lisbon" in person.texts())
        for table in ("evidence", "change"):
            lacking = f"SELECT id FROM profiles_memory WHERE id NOT IN (SELECT memory_id FROM profiles_{table})"
            assert server.sql(lacking) == []
        assert server.sql("PRAGMA integrity_check") == [("ok",)]
        assert "ERROR" not in server.log.read_text()
