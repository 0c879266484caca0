"""An agent deletes all of a person's memory that is open to it."""

from profiles.access.grants import cancel_jobs
from profiles.access.reach import Access
from profiles.memory.consent import may_change, may_see
from profiles.memory.deleting import delete_all
from profiles.memory.ledger import writing
from profiles.memory.notes import delete_notes
from profiles.memory.retracting import recording_traces
from profiles.models import Conversation, Scope, Transcript


def clear_for_agent(access: Access) -> None:
    """The memories that it may see and change, and its own conversations, with those that still wait in a job."""
    access.require(Scope.DELETE)
    if not (access.profile.has_memory and (agent := access.agent)):
        return
    with writing(access, Scope.DELETE) as ledger, recording_traces(ledger):
        cancel_jobs(ledger.profile, agent)
        for model in (Conversation, Transcript):
            model.objects.filter(profile=ledger.profile, agent=agent).delete()
        delete_notes(ledger, [note for note in ledger.notes() if note.agent_id == agent.id])
        seen = (memory for memory in ledger.all() if may_see(ledger.access, ledger.index, memory))
        delete_all(ledger, [memory for memory in seen if may_change(ledger.access, memory)])
