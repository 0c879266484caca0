"""Where a request stands: its scene, its intent, and how far into its conversation it comes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from profiles.access.reach import Access
from profiles.conf import reader
from profiles.index.cache import IN_SCENES
from profiles.index.notebook import notebook_of
from profiles.index.opened import OpenMemory
from profiles.language.claims import languages_in
from profiles.language.clauses import split
from profiles.language.gist import asks
from profiles.language.labels import Aim
from profiles.language.reader import Request
from profiles.language.secrets import without_secrets
from profiles.language.terms import keywords
from profiles.language.text import fold
from profiles.language.voice import without_markup, without_recalled_context
from profiles.memory.privacy.gate import Gate, conversation_digest
from profiles.memory.reading.scene_names import scene_named
from profiles.memory.writing.lines import RECENT, Line, line_for
from profiles.models import Disclosure
from profiles.models.details import is_among
from profiles.recall.scenes import predict

LONG_REQUEST, LONGEST_SEARCHED = 200, 4000
MOST_FOLLOW_UPS = 4
CARRIED = ("relevant", "rule")


class Situation:
    def __init__(
        self,
        access: Access,
        query: str,
        *,
        earlier: Sequence[str] = (),
        conversation_id: str = "",
        scene: str | None = None,
        intent: str | None = None,
    ) -> None:
        """`earlier` is the person's turns before this one."""
        self.access, self.gate, self.notebook = access, Gate(access), notebook_of(access.profile)
        self.index = self.gate.index
        self.query = without_recalled_context(query)
        self.conversation = (
            conversation_digest(access, conversation_id) if conversation_id and access.profile.has_memory else ""
        )
        self.requests = [self.read(text) for text in (_question_in(self.query), self.query) if text is not None]
        """The readings of it, any of which may call for a memory. The first is of what is asked."""
        self.aim, self.carried = self.requests[0].aim, list[OpenMemory]()
        if self.aim == Aim.FOLLOW_UP:
            self._take_up(earlier)
        self.request = self.requests[0]
        self.intent = without_secrets(intent) if intent else self.request.intent
        self.scene = scene_named(access, scene or access.grant.default_scene) or self._guess_scene()

    def read(self, text: str) -> Request:
        return reader().request(text, across_languages=not (self.index.is_all_english and self.notebook.is_all_english))

    def may_see(self, memory: OpenMemory) -> bool:
        return memory.is_active and self.gate.admits(memory)

    def is_in_scene(self, memory: OpenMemory) -> bool:
        content = memory.content
        return (
            not content.scenes
            or content.pinned
            or content.attribute == "allergy"
            or is_among(self.scene, content.scenes)
        )

    def shares_scene(self, scene: str | None) -> bool:
        """With a note or a line. One that was said in no scene holds in all."""
        return not scene or is_among(self.scene, [scene])

    def applies(self, memory: OpenMemory) -> bool:
        return self.is_in_scene(memory) and self.may_see(memory) and not self._is_for_another_language(memory)

    @cached_property
    def turn(self) -> int:
        """Agents ask before each reply, or post their turns, or both."""
        return max(self._contexts().count() + 1, self._line.talk.turns if self._line else 0)

    @cached_property
    def _line(self) -> Line | None:
        return line_for(self.access.profile, self.conversation) if self.conversation else None

    @cached_property
    def _last_context(self) -> dict[str, Any]:
        row = self._contexts().filter(agent=self.access.agent).order_by("at").last()
        return {"served": row.served, **(row.open_or_report(self.access.profile) or {})} if row else {}

    @cached_property
    def _languages(self) -> frozenset[str]:
        return languages_in(fold(self.query[:2000]))

    def _take_up(self, earlier: Sequence[str]) -> None:
        """ "Another one" is about what the last request that stood alone was, or else the last context."""
        for text in earlier[::-1][:MOST_FOLLOW_UPS]:
            if (request := self.read(without_recalled_context(text))).aim != Aim.FOLLOW_UP:
                self.requests.insert(0, request)
                return
        if last := self._last_context:
            served = (self.index.get(UUID(each["id"])) for each in last["served"] if each["reason"] in CARRIED)
            self.carried = [*filter(None, served)]
            topics = self.requests[0].topics | dict.fromkeys(last.get("topics", ()), 1)
            self.requests[0] = replace(self.requests[0], topics=topics, intent=last.get("intent", "chat"))

    def _is_for_another_language(self, memory: OpenMemory) -> bool:
        """A style or a rule for Python says nothing of JavaScript."""
        content = memory.content
        if not (content.setting or content.rule) or memory.is_binding:
            return False
        meant = (content.rule and languages_in(fold(content.rule.topic))) or memory.claim.languages
        return bool(meant and self._languages and not meant & self._languages)

    def _contexts(self) -> QuerySet[Disclosure]:
        rows = Disclosure.objects.filter(profile_id=self.access.profile.id, conversation=self.conversation)
        return rows if self.conversation else rows.none()

    def _guess_scene(self) -> str | None:
        if not self.index.group(IN_SCENES):
            return None
        guess = self._last_context.get("scene") or (self._line.talk.scene if self._line else None)
        notes = self.notebook.latest(RECENT)
        return predict(self.access, self.index, self.requests[0], notes, may_see=self.may_see, last_guess=guess)


def _question_in(query: str) -> str | None:
    """Of a long request, the clauses that ask. A pasted traceback would drown them."""
    if len(query.encode()) <= LONG_REQUEST:
        return None
    prose = without_markup(query)
    ends = prose if len(prose) <= 2 * LONGEST_SEARCHED else f"{prose[:LONGEST_SEARCHED]}\n{prose[-LONGEST_SEARCHED:]}"
    asking = " ".join(clause.text for clause in split(ends).clauses if asks(clause))
    return asking if keywords(asking) and 2 * len(asking) < len(query) else None
