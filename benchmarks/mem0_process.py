"""mem0, in its own environment. Each line in is a call; each line out is how long that call took within the process."""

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
        "add": lambda text: memory.add(text, user_id="kim", infer=False),
        "search": lambda text: memory.search(text, filters={"user_id": "kim"}, top_k=5),
    }
    for name, text in map(json.loads, sys.stdin):
        started = time.perf_counter()
        answer = calls[name](text)
        seconds = time.perf_counter() - started
        assert answer["results"], f"mem0's {name} gave nothing"
        print(seconds, flush=True)


if __name__ == "__main__":
    main()
