"""Whether a memory is about something that the person names in a few words, such as "my health" or "Dana"."""

from dataclasses import dataclass

from profiles.conf import reader
from profiles.language.encoding.encoder import Vectors
from profiles.language.terms import keywords
from profiles.language.text import fold, words

LEAST_COSINE = 0.45
LEAST_ENGLISH_COSINE = 0.35
TOPIC_NAMES = {
    "health": "health medical illness 健康 身体 病史 疾病",
    "money": "money finances finance financial 钱 财务 收入",
    "beliefs": "beliefs religion politics faith 信仰 宗教 政治",
    "people": "family relationships relatives 家人 家庭 感情",
    "work": "work job career 工作 职业",
    "place": "location address 住址 位置",
    "food": "food diet 饮食",
    "travel": "travel trips 旅行",
    "pets": "pets 宠物",
}


@dataclass(frozen=True, eq=False)
class Subject:
    vectors: Vectors
    keywords: frozenset[str]
    topics: frozenset[str]

    @classmethod
    def named(cls, phrase: str) -> "Subject":
        said = " ".join(words(phrase)).removeprefix("my "), fold(phrase).removeprefix("我的")
        topics = {topic for topic, names in TOPIC_NAMES.items() if set(said) & set(names.split())}
        return cls(reader().encoders.statements([phrase])[0], keywords(phrase), frozenset(topics))

    def covers(self, text: str, vectors: Vectors, topics: frozenset[str]) -> bool:
        if self.topics & topics or self.is_named_in(text):
            return True
        is_english = self.vectors.english is not None and vectors.english is not None
        return self.vectors.cosine(vectors) >= (LEAST_ENGLISH_COSINE if is_english else LEAST_COSINE)

    def is_named_in(self, text: str) -> bool:
        return bool(self.keywords) and self.keywords <= keywords(text)
