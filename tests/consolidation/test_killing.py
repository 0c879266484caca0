import json
import signal

from tests.consolidation.steps import DARK
from tests.servers import ROOT, Server, wait_for

QUEUE = """
from consolidation.running import queue_consolidation
queue_consolidation(Profile.objects.get(), "admin")
"""
# In place of a minute's wait.
END_LEASE = "from django.utils import timezone; Job.objects.exclude(due_at=None).update(due_at=timezone.now())"
STATE = """
import json
runs = [[bool(run.finished_at), [group["outcome"] for group in run.groups]] for run in Run.objects.all()]
print(json.dumps({"runs": runs, "jobs": [[job.status, job.attempts] for job in Job.objects.all()]}))
"""


def shell(server, code):
    done = server.run("shell", "--verbosity", "0", "--command", code)
    assert done.returncode == 0, done.stderr
    return done.stdout and json.loads(done.stdout)


def test_a_job_killed_halfway_finishes_once_after_a_restart(tmp_path):
    stalling = {"PREFSITE_STRATEGIES": "tests.consolidation.strategies.stalling", "PYTHONPATH": str(ROOT)}
    with Server(tmp_path, **stalling) as server:
        kim = server.agent()
        for text in (*DARK, "User lives in Oslo", "User is 41 years old"):
            kim.note(text)
        (server.home / "gate").touch()
        shell(server, QUEUE)
        wait_for((server.home / "waiting").exists)
        server.kill()
        assert server.process.returncode == -signal.SIGKILL
        assert shell(server, STATE) == {"runs": [[False, ["merged"]]], "jobs": [["running", 1]]}

        (server.home / "gate").unlink()
        shell(server, END_LEASE)
        server.start()
        wait_for(lambda: shell(server, STATE)["jobs"] == [["finished", 2]])
        assert shell(server, STATE)["runs"] == [[True, ["merged", "summarised"]]]
        assert (len(kim.memories()), kim.texts("merged")) == (3, sorted(DARK))
