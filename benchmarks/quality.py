"""Learning, recall and secrets, on a folder of labelled data.

Each message is from a new person, and a fact is caught if one active memory holds its key words. The folder has five
JSON Lines files:

- messages.jsonl: `text`; `set`, a name to report it under; `label`, which is `fact` or `none`; and for a fact,
  optionally a `key` that the memory must contain.
- preferences.jsonl: a `preference` to say, and a `question` that needs it.
- unrelated.jsonl: the `text` of a request that needs none of them.
- secrets.jsonl: a `text`, and the `secret` in it that must not be stored.
- histories.jsonl, for `--only histories`: a `set`; `conversations`, each with its time `at` and its `messages`; and
  `questions`, each with an `ask` and the words that the prompt `must` hold.
"""

import json
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.serving import Person, Refused, Server, serving

GROUP = 50


def measure(folder: Path, data: Path) -> None:
    def rows(name: str) -> list[dict[str, str]]:
        with (data / f"{name}.jsonl").open(encoding="utf-8") as file:
            return [*map(json.loads, file)]

    print("\n| quality | result |\n|---|---|")
    with serving(folder / "quality") as server:
        _learning(server, rows("messages"))
        _recall(server, rows("preferences"), [row["text"] for row in rows("unrelated")])
        secrets = rows("secrets")
        print(f"| secrets stored | {sum(_is_kept(server, row) for row in secrets)} of {len(secrets)} |")


def _learning(server: Server, messages: list[dict[str, str]]) -> None:
    outcomes = defaultdict(list)
    for message in messages:
        memories = Person(server).say(message["text"])["memories"]
        if message["label"] == "fact":
            is_caught = any(_holds(memory, message.get("key", "")) for memory in memories)
            outcomes[f"{message['set']}, facts caught"].append(is_caught)
        else:
            outcomes[f"{message['set']}, junk stored"].append(bool(memories))
    for name in sorted(outcomes):
        print(f"| {name} | {mean(outcomes[name]):.1%} of {len(outcomes[name])} |")


def _holds(memory: dict[str, Any], key: str) -> bool:
    return memory["status"] == "active" and key.casefold() in f"{memory['text']} {memory['value'] or ''}".casefold()


def _recall(server: Server, pairs: list[dict[str, str]], unrelated: list[str]) -> None:
    found, strays = [], []
    for start in range(0, len(pairs), GROUP):
        person = Person(server)
        needs = [(pair["question"], _ids(person.say(pair["preference"]))) for pair in pairs[start : start + GROUP]]
        found += [bool(needed & _ids(person.ask(question))) for question, needed in needs]
        strays += [[each["reason"] for each in person.ask(text)["memories"]].count("relevant") for text in unrelated]
    print(f"| the right memory recalled | {mean(found):.1%} of {len(found)} |")
    print(f"| memories called relevant to an unrelated request | {mean(strays):.1f} |")


def _ids(answer: Any) -> set[str]:
    return {memory["id"] for memory in answer["memories"]}


def _is_kept(server: Server, row: dict[str, str]) -> bool:
    person = Person(server)
    person.say(f"Remember this: {row['text']}")
    with suppress(Refused):
        person.note(row["text"])
    export = json.dumps(person.call("GET", "/export"), ensure_ascii=False)
    secret, everything = (re.sub(r"[\s-]", "", text).casefold() for text in (row["secret"], export))
    return secret in everything
