from collections import defaultdict
from typing import Any
from uuid import UUID

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from profiles.access.people import access_by_memory, people_of
from profiles.access.reach import Access, as_agent
from profiles.api.authentication import AgentAuthentication
from profiles.api.mem0 import shapes
from profiles.api.mem0.filters import Selection, person_in
from profiles.api.mem0.records import history, record
from profiles.api.mem0.writes import apply_update, delete_matching, remember_each
from profiles.api.views.base import AgentView
from profiles.api.views.conversations import RefusedShape
from profiles.errors import Missing
from profiles.index.opened import OpenMemory
from profiles.learning.pipeline import learn
from profiles.memory.privacy.consent import require_may_change
from profiles.memory.privacy.deleting import delete
from profiles.memory.privacy.erasing import erase
from profiles.memory.privacy.gate import disclose_read
from profiles.memory.reading.memories import earlier_versions, memory_of
from profiles.memory.reading.searching import ranked
from profiles.memory.writing.labels import LABELS, stored_label
from profiles.memory.writing.remembering import clean_text
from profiles.memory.writing.switching import delete_many
from profiles.memory.writing.turns import spoken_by
from profiles.models import Action, Scope, Status

EVENTS = {Action.ADDED: "ADD", Action.REPLACED: "DELETE"}
UNSUPPORTED = _(
    "Prefsite does not support this call of mem0's. It has add, search, get, get_all, update, delete, delete_all, "
    "history, users, delete_users by user_id, batch_update and batch_delete."
)


class KeyAuthentication(AgentAuthentication):
    keyword = "Token"


class Mem0View(AgentView):
    authentication_classes = [KeyAuthentication, AgentAuthentication]
    schema = None  # mem0 describes these routes

    def find(self, id: str | UUID) -> tuple[Access, OpenMemory]:
        try:
            memory_id = UUID(str(id))
        except ValueError:
            raise Missing(_("There is no such memory.")) from None
        access = access_by_memory(self.agent, memory_id)
        return access, memory_of(access, memory_id, log=False)

    def http_method_not_allowed(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        return Response({"detail": UNSUPPORTED}, 400)


class Ping(Mem0View):
    def get(self, request: Request) -> Response:
        """The client does not start without an organisation and a project."""
        return Response({"status": "ok", "org_id": "prefsite", "project_id": "prefsite", "user_email": None})


class Add(Mem0View):
    def post(self, request: Request) -> Response:
        body = self.body(shapes.AddShape)
        access = as_agent(self.agent, user := person_in({name: body[name] for name in body.keys() & {"user_id"}}))
        labels = {name: body[name] for name in LABELS if name in body}
        is_named = any(each.role == "user" and each.name == user for each in body["messages"])
        messages = spoken_by(body.get("speaker", user if is_named else ""), body["messages"])
        about = {
            "metadata": body["metadata"] | {name: stored_label(label) for name, label in labels.items()},
            "occurred_at": body["timestamp"],
            "expires_at": body["expiration_date"],
        }
        if body["infer"]:
            learnt = learn(access, messages, conversation_id=body.get("run_id", ""), **about)
        else:
            learnt = remember_each(access, messages, **about)
        results = [
            record(access, each.memory, labels.values())
            | {"event": EVENTS.get(each.change, "NONE"), "data": {"memory": each.memory.text}}
            for each in learnt.touched
        ]
        return Response(
            {
                "status": "PENDING" if learnt.job else "SUCCEEDED",
                "event_id": learnt.job and learnt.job.id,
                "results": results,
                "refused": [*map(RefusedShape.write, learnt.refused)],
            }
        )


class Search(Mem0View):
    def post(self, request: Request) -> Response:
        body = self.body(shapes.SearchShape)
        chosen = Selection(self.agent, body["filters"])
        memories = chosen.memories(body["statuses"])
        matches = ranked(chosen.access, memories, body["query"], limit=body["top_k"], least_score=body["threshold"])
        results = [_shown(chosen, each.memory, body.get("fields")) | {"score": each.score} for each in matches]
        return Response({"results": results})


class GetAll(Mem0View):
    query_shapes = {"POST": shapes.PageShape}

    def post(self, request: Request) -> Response:
        body, query = self.body(shapes.Filtered), self.query()
        chosen, page, size = Selection(self.agent, body["filters"]), query["page"], query["page_size"]
        found, address = chosen.memories(body["statuses"]), request.build_absolute_uri()
        given = found[(page - 1) * size : page * size]
        disclose_read(chosen.access, given)
        return Response(
            {
                "count": len(found),
                "next": replace_query_param(address, "page", page + 1) if page * size < len(found) else None,
                "previous": replace_query_param(address, "page", page - 1) if page > 1 else None,
                "results": [_shown(chosen, memory, body.get("fields")) for memory in given],
            }
        )


class DeleteAll(Mem0View):
    query_shapes = {"DELETE": shapes.DeleteAllShape}

    def delete(self, request: Request) -> Response:
        query = self.query()
        delete_matching(self.agent, **query)
        kept = Selection(self.agent, query["filters"]).memories([Status.ACTIVE])
        return Response({"message": _("Deleted."), "kept": len(kept)})


class OneMemory(Mem0View):
    query_shapes = {"DELETE": shapes.DeleteShape}

    def get(self, request: Request, id: str) -> Response:
        access, memory = self.find(id)
        disclose_read(access, [memory])
        return Response(record(access, memory))

    def put(self, request: Request, id: str) -> Response:
        access, memory = self.find(id)
        memory = apply_update(access, memory, self.body(shapes.UpdateShape))
        return Response(record(access, memory) | {"text": memory.text})

    def delete(self, request: Request, id: str) -> Response:
        access, memory = self.find(id)
        delete(access, memory.id)
        return Response({"message": _("Deleted.")})


class History(Mem0View):
    def get(self, request: Request, id: str) -> Response:
        access, memory = self.find(id)
        earlier = (each for each in earlier_versions(access, memory) if each.status == Status.REPLACED)
        versions = [*sorted(earlier, key=lambda each: (each.valid_from, each.revision)), memory]
        disclose_read(access, versions)
        return Response([*history(access, versions)])


class Batch(Mem0View):
    def put(self, request: Request) -> Response:
        updates = self.body(shapes.BatchUpdateShape)["memories"]
        for text in (each["text"] for each in updates if "text" in each):
            clean_text(text)
        for (access, memory), update in zip(self._find_all(updates, Scope.WRITE), updates, strict=True):
            apply_update(access, memory, update)
        return Response({"message": _("Updated.")})

    def delete(self, request: Request) -> Response:
        people, ids = {}, defaultdict(set)
        for access, memory in self._find_all(self.body(shapes.BatchDeleteShape)["memories"], Scope.DELETE):
            people[access.profile.id] = access
            ids[access.profile.id].add(memory.id)
        for profile_id, access in people.items():
            delete_many(access, ids[profile_id])
        return Response({"message": _("Deleted.")})

    def _find_all(self, named: list[dict[str, Any]], scope: Scope) -> list[tuple[Access, OpenMemory]]:
        """Before anything changes, so that one wrong id leaves all as it was."""
        found = [self.find(each["memory_id"]) for each in named]
        for access, memory in found:
            access.require(scope)
            require_may_change(access, memory)
        return found


class Users(Mem0View):
    def get(self, request: Request) -> Response:
        """In one answer, since the client asks for no second page."""
        results = [
            {"id": each.id, "type": "user", "name": each.details.operator_id, "created_at": each.created_at}
            for each in people_of(self.agent)
        ]
        return Response({"count": len(results), "next": None, "previous": None, "results": results})


class OneUser(Mem0View):
    def delete(self, request: Request, user: str) -> Response:
        erase(as_agent(self.agent, user, as_portal=True))
        return Response({"message": _("Deleted.")})


@csrf_exempt
def unsupported(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"detail": UNSUPPORTED}, status=400)


def _shown(chosen: Selection, memory: OpenMemory, fields: list[str] | None) -> dict[str, Any]:
    whole = record(chosen.access, memory, chosen.labels)
    return {name: value for name, value in whole.items() if not fields or name in ("id", *fields)}
