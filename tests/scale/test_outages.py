import signal

import psycopg
import pytest

from tests.mcp.clients import Mcp
from tests.scale.steps import finished, job_row, long_talk
from tests.servers import wait_for

FACTS = ["I keep bees", "I play the cello", "I live in Oslo"]
# For as long as the connection that runs this is open.
HOLD_SECOND_STEPS = """
SELECT pg_advisory_lock(1);
CREATE FUNCTION hold() RETURNS trigger AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END' LANGUAGE plpgsql;
CREATE TRIGGER hold BEFORE UPDATE ON profiles_job FOR EACH ROW WHEN (NEW.done = 2) EXECUTE FUNCTION hold();
"""


def test_a_job_whose_worker_is_killed_halfway_is_finished_once_by_the_next(site, both):
    one, other = both
    with psycopg.connect(site.one.database, autocommit=True) as gate:
        gate.execute(HOLD_SECOND_STEPS)
        job = long_talk(one, *FACTS)
        wait_for(lambda: site.one.sql("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'advisory'"))
        site.worker.kill()
    assert job_row(site.one, job) == {"finished": False, "attempts": 1, "done": 1}
    assert other.texts("all") == FACTS[:1]

    site.one.sql("UPDATE profiles_job SET due_at = now() WHERE due_at IS NOT NULL")  # rather than wait out the lease
    site.start_worker()
    finished(one, job)
    assert job_row(site.one, job)["attempts"] == 2
    assert {memory["text"]: len(memory["evidence"]) for memory in other.memories("all")} == dict.fromkeys(FACTS, 1)


@pytest.mark.parametrize("outage", ["stopped", "frozen"])
def test_without_redis_reads_and_writes_go_on_and_jobs_catch_up_later(site, both, redis, outage):
    one, other = both
    with getattr(redis, outage)():
        [cello] = one.say("I play the cello")
        job = long_talk(one, "I keep bees")
        assert "cello" in other.context("Which music should I practise?")["prompt"]
        other.call("DELETE", f"/memories/{cello['id']}")
        assert (one.texts(), job_row(site.one, job)["attempts"]) == ([], 0)
        assert one.http.get(f"{site.one.url}/healthz").status_code == 200
    finished(one, job)
    assert other.texts() == ["I keep bees"]
    assert "Redis does not answer" in site.one.log.read_text()


def test_without_redis_each_process_still_holds_an_agent_to_its_allowance(both, redis):
    one, _ = both
    with redis.stopped():
        assert [one.request("GET", "/stats").status_code for _ in range(301)] == [200] * 300 + [429]


def test_no_request_and_no_job_fails_after_a_restart_of_the_database(site, both, postgresql):
    one, other = both
    one.say("I play the cello")
    Mcp(one).call("remember", text="User lives in Oslo")
    postgresql.stop()
    try:
        assert one.http.get(f"{site.one.url}/healthz").status_code == 503
    finally:
        postgresql.start()
    assert {each.request("GET", "/memories").status_code for each in both * 20} == {200}
    Mcp(one).call("remember", text="User is 41 years old")
    finished(one, long_talk(one, "I keep bees"))
    assert len(other.texts()) == 4


def test_an_idle_worker_holds_no_connection_and_ends_cleanly(site, both):
    one, _ = both
    site.worker.process.send_signal(signal.SIGTERM)
    assert site.worker.process.wait(120) == 0
    site.worker.environment["PGAPPNAME"] = "worker"
    site.start_worker()
    for job in [long_talk(one, fact) for fact in FACTS]:
        finished(one, job)
    wait_for(lambda: not site.one.sql("SELECT 1 FROM pg_stat_activity WHERE application_name = 'worker'"))
