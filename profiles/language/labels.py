"""What the heads can say of a text. training/README.md explains each label."""

from enum import StrEnum


class Section(StrEnum):
    BASIC = "basic_info"
    TECH = "tech_preferences"
    STYLE = "interaction_preferences"
    SKILL = "knowledge_level"
    INTEREST = "interests"
    PROJECT = "history_summary"


CODE_INTENTS = ("code_generation", "debugging", "code_review")
INTENTS = (
    *CODE_INTENTS,
    *("explanation", "writing", "translation", "summarisation"),
    *("recommendation", "planning", "advice", "lookup", "calculation", "chat"),
)
TOPICS = (
    *("food", "health", "fitness", "sports", "beauty", "fashion", "home", "travel", "lodging", "transport"),
    *("place", "outdoors", "pets", "music", "books", "screen", "games", "arts", "learning", "work", "code"),
    *("devices", "money", "people", "beliefs", "science", "answers", "self"),
)
