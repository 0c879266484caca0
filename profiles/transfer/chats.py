"""Learn from a conversation that took place elsewhere, as if on the days when it did."""

from collections import Counter
from dataclasses import replace
from itertools import groupby
from uuid import UUID

from django.utils.translation import gettext as _

from profiles.access.reach import Access, as_system
from profiles.errors import Forbidden
from profiles.index.opened import Sharing
from profiles.learning.pipeline import learn
from profiles.memory.writing.turns import Message
from profiles.memory.writing.writer import Touched, writing
from profiles.models import Action
from profiles.transfer.items import Chat
from profiles.transfer.marks import clearings_for, digest_of, mark


def keep_chat(access: Access, chat: Chat, sharing: Sharing) -> Counter[str]:
    require_learning(access)
    # The person ticks a conversation, not what is learnt from it: so their deletions and their limits hold.
    learner = as_system(access.profile) if access.by_person else access
    conversation_id = chat.id or digest_of(access.profile, chat)
    if clearings := clearings_for(access):
        conversation_id += f"\0{clearings}"  # so that its turns are new
    messages: list[Message] = []
    touched: list[Touched] = []
    noted: set[UUID] = set()
    refused = 0
    for _day, grouped in groupby(chat.turns, key=lambda turn: turn.at and turn.at.date()):
        turns = list(grouped)
        for turn in turns:
            messages += [*(Message("assistant", reply) for reply in turn.after), Message("user", turn.text)]
        learnt = learn(
            learner,
            messages,
            conversation_id=conversation_id,
            scene=chat.scene,
            occurred_at=turns[0].at,
            backdated=True,
        )
        touched += learnt.touched
        refused += len(learnt.refused)
        noted |= {note.id for note in learnt.notes}
    added = {each.memory.id for each in touched if each.change == Action.ADDED}
    with writing(access) as writer:
        mark(writer.profile, chat)
        for memory in filter(None, map(writer.get, added)):
            # One that took over a restriction from an earlier memory keeps it.
            if memory.content.sensitive and memory.content.sharing == Sharing.HEARD != sharing:
                writer.save(memory.saying(sharing=sharing))
        if noted and sharing == Sharing.ALL:
            writer.change_notes([replace(note, is_shared=True) for note in writer.notes() if note.id in noted])
    return Counter(conversations=1, imported=len(added), notes=len(noted), refused=refused)


def require_learning(access: Access) -> None:
    """Or the conversations would be spent, with nothing learnt from them."""
    if access.profile.details.privacy.learning_paused:
        raise Forbidden(_("The person has paused all learning."))
