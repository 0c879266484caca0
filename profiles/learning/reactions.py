"""What new turns say of the replies before them."""

from datetime import datetime

from profiles.access.reach import Access
from profiles.behaviour.follow_ups import notice_follow_up
from profiles.language.gist import verdict_on_reply
from profiles.memory.feedback import rate_conversation
from profiles.memory.turns import Turn


def react(access: Access, turns: list[Turn], *, conversation: str, scene: str | None, said_at: datetime) -> None:
    if access.profile.details.privacy.learning_paused:
        return
    verdicts = [verdict for turn in turns if (verdict := verdict_on_reply(turn.text)) is not None]
    if verdicts:
        rate_conversation(access, conversation=conversation, helpful=verdicts[-1])
    for turn in turns:
        if turn.follows_reply:
            notice_follow_up(access, turn.text, scene=scene, occurred_at=said_at)
