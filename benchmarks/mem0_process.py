"""mem0, in its own environment. Each line in is a call; each line out is its time within the process, and its texts."""

import json
import os
import sys
import time
from typing import Any

EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def open_memory(folder: str) -> Any:
    os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=folder)
    from mem0 import Memory  # it reads those on import

    store = {"path": f"{folder}/qdrant", "on_disk": True, "embedding_model_dims": 384}
    return Memory.from_config(
        {
            "embedder": {"provider": "huggingface", "config": {"model": EMBEDDER}},
            "vector_store": {"provider": "qdrant", "config": store},
            "llm": {"provider": "openai", "config": {"api_key": "never used"}},
            "history_db_path": f"{folder}/history.db",
        }
    )


def main() -> None:
    memory = open_memory(sys.argv[1])
    calls = {
        "add": lambda text, user, limit: memory.add(text, user_id=user, infer=False),
        "search": lambda text, user, limit: memory.search(text, filters={"user_id": user}, top_k=limit),
    }
    for name, *arguments in map(json.loads, sys.stdin):
        started = time.perf_counter()
        answer = calls[name](*arguments)
        seconds = time.perf_counter() - started
        assert answer["results"] or arguments[1] != "kim", f"mem0's {name} gave nothing"
        print(json.dumps([seconds, [each["memory"] for each in answer["results"]]]), flush=True)


if __name__ == "__main__":
    main()
