"""Where a request stands: its scene, its intent, and how far into its conversation it comes."""

from functools import cached_property

from django.db.models import QuerySet

from profiles.access.reach import Access
from profiles.conf import reader
from profiles.index.cache import IN_SCENES, index_of
from profiles.index.opened import OpenMemory
from profiles.language.claims import languages_in
from profiles.language.secrets import without_secrets
from profiles.language.text import fold
from profiles.language.voice import without_recalled_context
from profiles.memory.consent import may_see
from profiles.memory.conversations import Line, line_for
from profiles.memory.disclosures import conversation_digest
from profiles.models import Disclosure
from profiles.recall.scenes import predict


class Situation:
    def __init__(
        self, access: Access, query: str, *, conversation_id: str, scene: str | None, intent: str | None
    ) -> None:
        self.access = access
        self.index = index_of(access.profile)
        self.query = without_recalled_context(query)
        self.request = reader().request(self.query, across_languages=not self.index.is_all_english)
        self.conversation = (
            conversation_digest(access, conversation_id) if conversation_id and access.profile.has_memory else ""
        )
        self.intent = without_secrets(intent) if intent else self.request.intent
        self.scene = without_secrets(scene) if scene else access.grant.default_scene or self._guess_scene()

    def may_see(self, memory: OpenMemory) -> bool:
        return memory.is_active and may_see(self.access, self.index, memory)

    def is_in_scene(self, memory: OpenMemory) -> bool:
        is_universal = not memory.content.scenes or memory.is_binding or memory.content.attribute == "allergy"
        return is_universal or self.scene in memory.content.scenes

    def applies(self, memory: OpenMemory) -> bool:
        return self.is_in_scene(memory) and self.may_see(memory) and not self._is_for_another_language(memory)

    @cached_property
    def turn(self) -> int:
        """Agents ask before each reply, or post their turns, or both."""
        return max(self._contexts().count() + 1, self._line.talk.turns if self._line else 0)

    @cached_property
    def _line(self) -> Line | None:
        return line_for(self.access.profile, self.conversation) if self.conversation else None

    def _is_for_another_language(self, memory: OpenMemory) -> bool:
        """A style for Python says nothing of JavaScript."""
        asked = languages_in(fold(self.query[:2000])) if memory.content.setting else None
        return bool(asked and memory.claim.languages and not asked & memory.claim.languages)

    def _contexts(self) -> QuerySet[Disclosure]:
        rows = Disclosure.objects.filter(profile_id=self.access.profile.id, conversation=self.conversation)
        return rows if self.conversation else rows.none()

    def _guess_scene(self) -> str | None:
        if not self.index.group(IN_SCENES):
            return None
        last = self._contexts().order_by("at").last()
        logged = last and last.open_or_report(self.access.profile)
        guess = (logged and logged["scene"]) or (self._line.talk.scene if self._line else None)
        return predict(self.access, self.index, self.request, may_see=self.may_see, last_guess=guess)
