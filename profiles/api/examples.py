"""An invented example of each answer, under its shape's name in the schema."""

from typing import Any

from profiles.recall.prompt import block

MEMORY_ID, OTHER_ID = "3f2b8c1e-6a4d-4e7b-9c55-0d1e2f3a4b5c", "9a7c5e3b-1d2f-4a68-8b40-6c5d4e3f2a1b"
AT = "2026-03-01T09:30:00Z"

MEMORY: dict[str, Any] = {
    "id": MEMORY_ID,
    "kind": "preference",
    "status": "active",
    "text": "I prefer dark mode",
    "section": "interaction_preferences",
    "category": "ui",
    "key": "theme",
    "value": "dark",
    "source": "user_input",
    "confidence": 0.9,
    "corroborations": 0,
    "strength": 0.8,
    "scenes": [],
    "pinned": False,
    "sensitive": False,
    "sensitivity": None,
    "subject": None,
    "metadata": {},
    "evidence": [{"quote": "I prefer dark mode", "said_at": AT, "source": "user_input", "agent": "Helpdesk"}],
    "valid_from": AT,
    "created_at": AT,
    "updated_at": AT,
    **dict.fromkeys(["when", "then", "decay", "consolidated_to", "consolidated_at", "valid_until", "expires_at"]),
}
NOTE = {
    "id": OTHER_ID,
    "text": "The boiler shows error F28",
    "speaker": "user",
    "said_at": AT,
    "conversation_id": "41",
    "scene": None,
    "sensitive": False,
}
JOB = {"id": OTHER_ID, "status": "running", "done": 200, "total": 640, "error": None}
COUNTS = {
    "imported": 12,
    "conversations": 0,
    "notes": 0,
    "known": 3,
    "refused": 0,
    "skipped": 0,
    "dropped": [],
    "warnings": [],
}

ANSWERS: dict[str, dict[str, Any]] = {
    "Memory": MEMORY,
    "Learnt": {"memories": [MEMORY | {"change": "added"}], "forgotten": [], "refused": [], "redacted": [], "job": None},
    "Matches": {"results": [MEMORY | {"score": 0.62}]},
    "Past": {"conversation_id": "41", "at": AT, "scene": None, "text": NOTE["text"], "notes": [NOTE]},
    "Forgotten": {"memories": [MEMORY], "notes": [NOTE]},
    "Job": JOB,
    "Context": {
        "id": OTHER_ID,
        "prompt": block(['- "I prefer dark mode" = "ui/theme: dark" (2026-03-01)\n']),
        "scene": None,
        "intent": "recommendation",
        "memories": [MEMORY | {"reason": "relevant", "doubted_by": None}],
        "notes": [],
        "omitted": 0,
        "overruled": [],
        "params": {},
        "conversations": [],
        "defaults": [],
        "profile": None,
        "question": None,
    },
    "Profile": {
        "basic_info": {"name": "Kim", "job": None, "industry": None, "home": None, "notes": ["My name is Kim"]},
        "tech_preferences": {"notes": []},
        "interaction_preferences": {"theme": "dark", "notes": []},
        "knowledge_level": {"Python": "expert"},
        "interests": ["I keep bees"],
        "history_summary": {"conversations": [{"at": AT, "text": "Sourdough"}], "current_project": None},
        "recent_focus": [],
        "summary": "My name is Kim; I prefer dark mode; I'm an expert in Python; I keep bees",
        "last_updated": AT,
    },
    "Stats": {"total": 1, "average_strength": 0.8, "high": 1, "medium": 0, "low": 0, "by_category": {"ui": 1}},
    "Recommendation": {
        "id": "ui.font.monospace",
        "category": "ui",
        "key": "font",
        "value": "monospace",
        "reason": "Tabs line up in a monospace font.",
    },
    "Question": {
        "id": OTHER_ID,
        "kind": "confirm",
        "text": "This keeps coming up: “I prefer dark mode”. Is it right?",
        "choices": ["yes", "no", "later"],
        "labels": {"yes": "Start using it", "no": "Delete it", "later": "Later"},
    },
    "Rated": {"memories": [{"id": MEMORY_ID, "confidence": 0.95, "status": "active"}]},
    "Recorded": {"redacted": []},
    "Pattern": {
        "type": "naming",
        "value": "snake_case",
        "context": "python variable",
        "scene": None,
        "text": "In python, names variables in snake_case",
        "occurrences": 5,
        "success_rate": 1.0,
        "confidence": 0.8,
        "applied": True,
        "memory_id": MEMORY_ID,
    },
    "CorrectionStats": {
        "total": 2,
        "by_category": {"naming": 2},
        "common": [{"original": "rowId", "corrected": "row_id", "count": 2}],
    },
    "Run": {"id": OTHER_ID, "merged_count": 0, "new_memory_count": 0, "groups": [], "errors": [], "duration": 0.02},
    "Report": {**COUNTS, "format": "prefsite", "job": None},
    "ImportJob": {**JOB, "report": COUNTS, "stopped": False},
    "Person": {"id": "kim", "created_at": AT},
    "Link": {"url": "https://memory.example.com/portal/ONE-TIME-TOKEN"},
}


def example_of(name: str) -> dict[str, Any] | None:
    if (item := name.removesuffix("List")) != name and item in ANSWERS:
        return {"results": [ANSWERS[item]], "next": None}
    return ANSWERS.get(name)
