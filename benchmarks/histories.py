"""Weeks of chat go in, and questions about them follow. Is the answer in the prompt?"""

import json
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks import peer
from benchmarks.serving import Person, serving

OWN = Path(__file__).parent.parent / "training/corpus/histories/test"
PROMPT_BYTES, LEAST_SHARE = 3000, 2 / 3
ROLES = {"U": "user", "A": "assistant"}


def measure(folder: Path, peer_environment: Path, data: Path | None) -> None:
    people = [*_own_people()]
    if data:
        people += map(json.loads, (data / "histories.jsonl").read_text(encoding="utf-8").splitlines())
    answered: dict[str, list[tuple[bool, bool]]] = defaultdict(list)
    with serving(folder / "histories") as server, peer.running(peer_environment, folder / "mem0-histories") as mem0:
        for each in people:
            person = Person(server)
            for number, conversation in enumerate(each["conversations"]):
                _post(person, conversation, str(number))
                for turn in conversation["messages"]:
                    if turn["role"] == "user":
                        mem0.call("add", f"{turn['content']} ({conversation['at'][:10]})", person.name)
            for question in each["questions"]:
                ours = person.call("POST", "/context", {"query": question["ask"]})["prompt"]
                theirs = "\n".join(mem0.call("search", question["ask"], person.name, limit=100)[1])
                answered[each["set"]].append((_answers(ours, question["must"]), _answers(theirs, question["must"])))
    print("\n| questions answered | Prefsite | mem0 |\n|---|---|---|")
    for name, found in answered.items():
        print(f"| {len(found)}, {name} |", " | ".join(f"{mean(side):.1%}" for side in zip(*found, strict=True)), "|")


def _post(person: Person, conversation: dict[str, Any], name: str) -> None:
    body = {"messages": conversation["messages"], "conversation_id": name, "occurred_at": conversation["at"]}
    job = person.call("POST", "/conversations", body)["job"]
    while job and job["status"] != "finished":
        time.sleep(0.2)
        job = person.call("GET", f"/jobs/{job['id']}")


def _answers(prompt: str, must: list[str]) -> bool:
    seen = prompt.encode()[:PROMPT_BYTES].decode(errors="ignore").casefold()
    return mean(word.casefold() in seen for word in must) >= LEAST_SHARE


def _own_people() -> Iterator[dict[str, Any]]:
    for path in sorted(OWN.glob("*.txt")):
        conversations: list[dict[str, Any]] = []
        questions = []
        for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
            if line[0] == "@":
                conversations.append({"at": line[2:], "messages": []})
            elif line[0] == "?":
                ask, _, must = line[2:].partition(" => ")
                questions.append({"ask": ask, "must": must.split(" & ")})
            elif line[0] != "#":
                conversations[-1]["messages"].append({"role": ROLES[line[0]], "content": line[3:]})
        yield {"set": f"invented, {path.stem[:2]}", "conversations": conversations, "questions": questions}
