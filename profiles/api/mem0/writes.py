"""mem0's writes, put in terms of Prefsite's operations."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.api.mem0.filters import ANY, Selection
from profiles.api.mem0.records import labels_of
from profiles.errors import Conflict, Forbidden, Invalid, Missing
from profiles.index.opened import OpenMemory
from profiles.learning.forgetting import clear_for_agent, forget_conversation
from profiles.learning.keeping import Refused
from profiles.learning.pipeline import Learnt
from profiles.memory.privacy.consent import may_change
from profiles.memory.writing.editing import Edit, Keep, edit
from profiles.memory.writing.remembering import clean_text, remember
from profiles.memory.writing.switching import delete_many
from profiles.memory.writing.turns import Message
from profiles.memory.writing.writer import Touched
from profiles.models import Action, Agent, Scope, Source, Status


def remember_each(access: Access, messages: Iterable[Message], **about: Any) -> Learnt:
    """Each of the person's messages whole, as the agent's note. If all are refused, so is the call."""
    if not (texts := [clean_text(each.text, "messages") for each in messages if each.role == "user" and each.text]):
        raise Invalid("messages", _("Only a user's messages are stored, and there is none with any text."))
    learnt = Learnt(redacted=[])
    for text in texts:
        try:
            learnt.touched.append(Touched(remember(access, text=text, **about), Action.ADDED))
        except (Conflict, Forbidden) as refusal:
            learnt.refused.append(Refused.because(refusal, text))
            if len(learnt.refused) == len(texts):
                raise
    return learnt


def apply_update(access: Access, memory: OpenMemory, changes: dict[str, Any]) -> OpenMemory:
    return edit(
        access,
        memory.id,
        Edit(
            text=changes.get("text"),
            metadata=labels_of(memory) | changes["metadata"] if "metadata" in changes else None,
            expires_at=changes.get("expiration_date", Keep.KEEP),
            occurred_at=changes.get("timestamp"),
        ),
    )


def delete_matching(agent: Agent, filters: dict[str, Any], ids: dict[str, str]) -> None:
    """`ids` are the filters, if they hold nothing else. For a whole person or run, the conversations' notes go too."""
    chosen = Selection(agent, filters)
    for scope in (Scope.READ, Scope.DELETE):
        chosen.access.require(scope)
    if ids.keys() == {"user_id"}:
        clear_for_agent(chosen.access)
    elif ids.keys() == {"user_id", "run_id"} and ids["run_id"] != ANY:
        with suppress(Missing):
            forget_conversation(chosen.access, ids["run_id"])
        _delete_rest_of_run(Selection(agent, filters))  # anew, since an access reads the profile as it was
    elif doomed := _changeable(chosen):
        delete_many(chosen.access, [memory.id for memory in doomed])


def _delete_rest_of_run(chosen: Selection) -> None:
    """What was said in another conversation too stays, and is no longer of this run."""
    doomed = []
    for memory in _changeable(chosen):
        if not any(quote.source == Source.SPEECH for quote in memory.evidence):
            doomed.append(memory.id)
        elif not memory.successor_id:
            metadata = {name: value for name, value in memory.content.metadata.items() if name != "run_id"}
            edit(chosen.access, memory.id, Edit(metadata=metadata))
    if doomed:
        delete_many(chosen.access, doomed)


def _changeable(chosen: Selection) -> list[OpenMemory]:
    return [memory for memory in chosen.memories([*Status]) if may_change(chosen.access, memory)]
