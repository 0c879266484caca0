"""What the reader and the heads can say of a text. training/corpus/README.md explains each label."""

from enum import StrEnum


class Section(StrEnum):
    BASIC = "basic_info"
    TECH = "tech_preferences"
    STYLE = "interaction_preferences"
    SKILL = "knowledge_level"
    INTEREST = "interests"
    PROJECT = "history_summary"


class MemoryRequest(StrEnum):
    REMEMBER = "remember"
    FORGET = "forget"
    WITHHOLD = "withhold"


class Aim(StrEnum):
    """What a request needs from memory."""

    OVERVIEW = "overview"
    PAST = "past"
    FOLLOW_UP = "follow_up"
    OTHER = "other"


class Remark(StrEnum):
    """What a sentence is worth: the first two are the person's, and the others the assistant's."""

    NOTE = "note"
    CHATTER = "chatter"
    ADVICE = "advice"
    TALK = "talk"


ROLES = (
    *("wife", "husband", "partner", "ex", "son", "daughter", "child", "mother", "father", "parents", "sister"),
    *("brother", "grandparent", "grandchild", "relative", "friend", "colleague", "dog", "cat", "pet", "someone"),
)
TOOLS = ("editor", "system", "handset", "browser", "shell", "car")
SKILL_LEVELS = ("beginner", "intermediate", "expert")
ATTRIBUTES = (
    *("name", "nickname", "age", "birth", "origin", "phone", "email", "home", "employer", "job", "industry", "school"),
    *("diet", "allergy", "marriage", "household", "pregnancy", "has", *TOOLS, "favourite", "own", *SKILL_LEVELS),
    *("likes", "rule", "taboo"),
)
FLAGS = ("not", "past", "ended", "new", "fix", "also", "must", "wide")
SENSITIVITIES = (
    *("health", "pregnancy", "addiction", "religion", "politics", "sexuality", "dating", "finances", "criminal"),
    *("immigration", "legal", "ethnicity"),
)
PARTS = ("value", "n", "of", "x", "if", "do", "for")
"""Of a statement: its value, a name, what it is a value of, what it turns down, and the two halves of a rule."""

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
