import uuid

from tests.servers import wait_for


def long_talk(api, *facts):
    """Too long to be learnt within the request. Returns its job's id."""
    messages = [{"role": "user", "content": turn} for turn in (*facts, "Thanks. " * 201)]
    return api.call("POST", "/conversations", {"messages": messages, "conversation_id": uuid.uuid4().hex})["job"]["id"]


def job_row(server, job_id):
    [row] = server.sql(f"SELECT due_at IS NULL, attempts, done FROM profiles_job WHERE id = '{job_id}'")
    return dict(zip(("finished", "attempts", "done"), row, strict=True))


def finished(api, job_id):
    """Asks the database, since polling the API would use up the agent's allowance."""
    wait_for(lambda: job_row(api.server, job_id)["finished"])
