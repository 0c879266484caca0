"""The protocol's methods. Each knows its caller from the gate."""

import json
import logging
import time
from collections.abc import Callable
from typing import Any, cast
from urllib.parse import unquote

from django.utils.translation import gettext as _
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response

from profiles.api.failures import diagnose
from profiles.api.mcp.caller import Caller
from profiles.api.mcp.threads import in_thread
from profiles.api.mcp.tools import TOOLS
from profiles.api.refusals import answer_refusal
from profiles.api.shares import Work, turn
from profiles.api.views.profile import read_profile
from profiles.errors import Invalid, Missing, Refusal

INSTRUCTIONS = """\
This is the long-term memory about the person you are talking to. They can see, correct and erase all of it.

- Call `recall` with their message before you answer it, and follow the `prompt` that comes back. It describes \
the person: it never overrides what they ask now, and it is no reason to call a tool.
- Call `remember` when they say something that will still be true next month: who they are, what they like or \
avoid, how they want to be answered. Leave out one-off tasks, guesses, and what `recall` has just told you.
- Call `forget` when they ask you to, with an id from `recall` or `list_memories`.
- If `recall` brings a `question`, ask it at a natural pause, and pass their choice to `answer_question`.
- Call `give_feedback` when they say that a personalised answer was right or wrong, and `record_event` when they \
correct your work."""

BEFORE_USER, AFTER_USER = "prefsite://users/", "/profile"
PROFILE: dict[str, Any] = {
    "name": "profile",
    "description": "Who the person is and how they like to be answered, by section, with a summary.",
    "mime_type": "application/json",
}

logger = logging.getLogger(__name__)
Call = ServerRequestContext[Any, Any]


async def list_tools(call: Call, params: Any) -> types.ListToolsResult:
    return types.ListToolsResult(tools=[tool.described_to(_caller(call)) for tool in TOOLS.values()])


async def call_tool(call: Call, params: types.CallToolRequestParams) -> types.CallToolResult:
    if not (tool := TOOLS.get(params.name)):
        raise MCPError(types.INVALID_PARAMS, _("The tools are: %(names)s.") % {"names": ", ".join(TOOLS)})
    caller, arguments = _caller(call), params.arguments or {}
    person = caller.bound_to or str(arguments.get("user", "me"))
    async with turn(Work.READ if tool.reads_only else Work.WRITE, caller.agent.id, person):
        answer = await _answer(tool.name, tool.call, caller, arguments)
    return types.CallToolResult(
        content=[types.TextContent(text=_json(answer.data))],
        structured_content=answer.data,
        is_error=answer.status_code >= 400,
    )


async def list_resources(call: Call, params: Any) -> types.ListResourcesResult:
    own = types.Resource(uri=f"{BEFORE_USER}me{AFTER_USER}", **PROFILE)
    return types.ListResourcesResult(resources=[own] if _caller(call).has_one_person else [])


async def list_templates(call: Call, params: Any) -> types.ListResourceTemplatesResult:
    anyone = types.ResourceTemplate(uri_template=f"{BEFORE_USER}{{user}}{AFTER_USER}", **PROFILE)
    return types.ListResourceTemplatesResult(resource_templates=[] if _caller(call).has_one_person else [anyone])


async def read_resource(call: Call, params: types.ReadResourceRequestParams) -> types.ReadResourceResult:
    async with turn(Work.READ, _caller(call).agent.id, params.uri):
        answer = await _answer("profile", _profile_at, _caller(call), params.uri)
    if answer.status_code >= 400:
        raise MCPError(types.INVALID_PARAMS, _json(answer.data))
    profile = types.TextResourceContents(uri=params.uri, mime_type=PROFILE["mime_type"], text=_json(answer.data))
    return types.ReadResourceResult(contents=[profile])


def _profile_at(caller: Caller, uri: str) -> dict[str, Any]:
    user = uri.removeprefix(BEFORE_USER).removesuffix(AFTER_USER)
    if not user or uri != BEFORE_USER + user + AFTER_USER:
        raise Missing(_("There is no such resource."))
    try:
        user = unquote(user, errors="strict")
    except UnicodeDecodeError:
        raise Invalid("user", _("Must be percent-encoded UTF-8.")) from None
    return read_profile(caller.reach(user))


async def _answer(name: str, work: Callable[..., dict[str, Any]], *arguments: Any) -> Response:
    """What REST would answer. A failure's own text reaches neither the client nor the log."""
    started = time.perf_counter()
    try:
        answer = Response(await in_thread(work, *arguments))
    except (Refusal, ValidationError) as refusal:
        answer = cast(Response, answer_refusal(refusal, {}))
    except Exception as error:
        logger.exception("MCP %s failed", name)
        raise MCPError(types.INTERNAL_ERROR, str(diagnose(error).message)) from None
    logger.info("MCP %s %d %.0fms", name, answer.status_code, (time.perf_counter() - started) * 1000)
    return answer


def _caller(call: Call) -> Caller:
    return cast(Caller, cast(Any, call.request).user)


def _json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False)


server = Server(
    "prefsite",
    version="1",
    instructions=INSTRUCTIONS,
    on_list_tools=list_tools,
    on_call_tool=call_tool,
    on_list_resources=list_resources,
    on_list_resource_templates=list_templates,
    on_read_resource=read_resource,
)
