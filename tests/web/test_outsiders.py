"""Walk every address of the site with one person's ids, as someone who is not that person."""

import re
from itertools import product

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import get_resolver

from profiles.access.tokens import make_personal_token
from profiles.memory.privacy.choices import set_privacy
from profiles.models import Conversation, Job, Memory, Note, Question, Scope
from profiles.transfer.export import export_json

PRIVATE = ("tromsø", "ocelot", "quetzal", "bassoon", "zebrano")
FIELDS = {
    "choice": "yes",
    "text": "Changed",
    "phrase": "pets",
    "confirmed": "yes",
    "sensitive": "all",
    "notes": "all",
    "reason": "Why",
}


@pytest.fixture
def ids(kim, signed_in):
    set_privacy(kim.person(), transcript_days=7)
    kim.say("I live in Tromsø. How do I feed an ocelot?")
    kim.call("PUT", "/preferences/ui/wood", {"value": "zebrano"})
    context = kim.context("Where do I live?")
    token, _secret = make_personal_token(kim.person(), name="Quetzal")
    signed_in.post("/privacy/import", {"file": SimpleUploadedFile("memories.txt", b"I play the bassoon")})
    profile, memory = kim.access.profile, Memory.objects.first()
    question = Question.objects.create(profile=profile, kind=Question.Kind.REVIEW, memory=memory)
    rows = [profile, memory, question, token, kim.agent, Note.objects.get(), Job.objects.latest("created_at")]
    return [context["id"], *(str(row.id) for row in rows)]


def addresses(ids):
    words = {"lookup": [Conversation.objects.get().lookup]} | {
        "user": ["kim", "me"],
        "category": ["ui"],
        "key": ["wood"],
        "how": ["pause"],
        "extension": ["json"],
    }
    for _view, pattern, _namespace, _name in extract_views_from_urlpatterns(get_resolver().url_patterns):
        route = simplify_regex(pattern)
        names = re.findall(r"<(?:\w+:)?(\w+)>", route)
        for values in product(*(words.get(name, ids if name.endswith("id") else ["x"]) for name in names)):
            yield re.sub(r"<.+?>", "{}", route).format(*values)


def methods(address, *, has_token):
    if address.startswith("/api"):
        return ("get", "post", "put", "patch", "delete") if has_token else ("get",)
    return ("get",) if has_token else ("get", "post")


def state(kim):
    """All but the time of the export."""
    exported = re.sub(rb'"exported_at": ".+?"', b"", export_json(kim.person()))
    return exported, list(kim.access.profile.tokens.values()), Job.objects.filter(profile=kim.access.profile).count()


@pytest.mark.parametrize("outsider", ["nobody", "another visitor", "another's token"])
def test_an_outsider_sees_and_changes_nothing(kim, ids, outsider):
    before, client = state(kim), Client()
    if outsider == "another's token":
        _agent, token = make_personal_token(kim.about("lee").person(), name="Laptop", scopes=list(Scope))
        client = Client(headers={"Authorization": f"Bearer {token}"})
    walked = sorted(set(addresses(ids)) - {"/healthz"}, key=lambda address: ("erase" in address, address))
    assert {"/", "/privacy/erase", "/admin/", "/api/v1/users/kim/export"} <= set(walked)
    for address in walked:
        for method in methods(address, has_token=outsider == "another's token"):
            if outsider == "another visitor" and "_auth_user_id" not in client.session:
                client.force_login(kim.about("lee").account())
            answer = getattr(client, method)(address, None if method == "get" else FIELDS)
            assert answer.status_code < 500, (method, address)
            said = answer.getvalue().decode(errors="replace").lower()
            assert not [word for word in PRIVATE if word in said], (method, address)
    assert state(kim) == before
