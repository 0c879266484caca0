from concurrent.futures import ThreadPoolExecutor

from tests.mcp.clients import Mcp

WRITERS, ROUNDS = 32, 3


def test_32_writers_at_once_all_succeed_while_a_command_writes_too(server, live):
    """Half share a person. Each deletion also asks SQLite for a checkpoint."""
    logged = len(server.log.read_text())

    def write(number):
        person = live.about(live.user if number % 2 else f"{live.user}-{number}")
        for round in range(ROUNDS):
            person.call("PUT", f"/preferences/writer{number}/round", {"value": round})
            person.say("I keep bees")
            person.context("How do I harvest honey?")
            doomed = person.call("PUT", f"/preferences/doomed{number}/round{round}", {"value": "yes"})
            person.call("DELETE", f"/memories/{doomed['id']}")
        Mcp(person).call("recall", query="How do I harvest honey?")
        return person.call("GET", f"/preferences/writer{number}/round")["value"]

    with ThreadPoolExecutor(WRITERS + 1) as pool:
        command = pool.submit(server.run, "add-agent", "Shop")
        assert list(pool.map(write, range(WRITERS))) == [str(ROUNDS - 1)] * WRITERS
    assert command.result().returncode == 0
    assert sum("bees" in text for text in live.texts("all")) == 1
    assert "OperationalError" not in server.log.read_text()[logged:]
