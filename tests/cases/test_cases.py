"""Play the short conversations in this folder. README.md beside them gives their format."""

import re
from pathlib import Path

import pytest

MESSAGE = re.compile(r"(user|assistant|system|tool|remember|ask)(?:\[(.+?)\])?(?:@(\S+))?: (.+)", re.DOTALL)


def cases():
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        for case in re.split(r"^# ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
            title, *steps = filter(None, case.splitlines())
            yield pytest.param([step.replace("\\n", "\n") for step in steps], id=f"{path.stem}: {title}")


def holds(text, choices):
    return any(choice.casefold() in text.casefold() for choice in choices.split(" | "))


def messages_in(chat):
    return [{"role": role, "content": text} for role, _, text in (turn.partition(": ") for turn in chat.split(" >> "))]


def believed(memories):
    return "\n".join(f"{memory['text']} {memory['value'] or ''}" for memory in memories)


@pytest.mark.parametrize("steps", list(cases()))
def test_case(kim, other_agent, steps):
    prompt = ""
    for step in steps:
        if message := MESSAGE.fullmatch(step):
            prompt = send(kim, *message.groups()) or prompt
        elif step.startswith("ask-after "):
            prompt = kim.call("POST", "/context", {"messages": messages_in(step.partition(" ")[2])})["prompt"]
        else:
            play(kim, other_agent, prompt, *step.partition(" ")[::2])


def send(kim, role, scene, day, text):
    if role == "ask":
        return kim.context(text, scene=scene)["prompt"]
    if role == "remember":
        kim.note(text)
    else:
        kim.say(text, role, scene=scene, occurred_at=day if not day or "T" in day else f"{day}T12:00:00Z")
    return None


def play(kim, other_agent, prompt, verb, rest):
    match verb:
        case "echo":
            kim.say(prompt)
        case "chat":
            kim.call("POST", "/conversations", {"messages": messages_in(rest)})
        case "forget":
            kim.call("POST", "/forget", {"about": rest})
        case "together":
            parts = rest.split(" & ")
            assert any(all(holds(believed([each]), part) for part in parts) for each in kim.memories()), kim.texts()
        case "private":
            assert not holds(other_agent.exported(), rest)
        case "consolidate":
            kim.call("POST", "/consolidate", {})
        case "delete":
            doomed = [memory for memory in kim.memories() if holds(believed([memory]), rest)]
            assert doomed
            for memory in doomed:
                kim.call("DELETE", f"/memories/{memory['id']}")
        case "doubted":
            asked = "\n".join(question["text"] for question in kim.call("GET", "/questions")["results"])
            assert not holds(believed(kim.memories()), rest) or holds(asked, rest), kim.texts()
        case "count":
            assert len(kim.memories()) == int(rest), kim.texts()
        case "pref":
            name, _, value = rest.partition(" ")
            assert kim.call("GET", f"/preferences/{name}")["value"] in value.split(" | ")
        case "nopref":
            assert kim.request("GET", f"/preferences/{rest}").status_code == 404
        case "has" | "lacks":
            assert holds(believed(kim.memories()), rest) == (verb == "has"), kim.texts()
        case "prompt-has" | "prompt-lacks":
            assert holds(prompt, rest) == (verb == "prompt-has"), prompt
        case "kept" | "nowhere":
            assert holds(kim.exported(), rest) == (verb == "kept")
        case _:
            pytest.fail(f"unknown step: {verb}")
