from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from profiles.language.clauses import LONGEST_CLAUSE, split
from profiles.language.text import fold, is_english

PIECES = [
    "I ",
    "like ",
    "and ",
    ", ",
    "。",
    "我",
    "喜欢",
    "\n",
    '"',
    "```",
    "İ",
    "，",
    "?",
    "🐝",
    "<a-b>",
    "</a-b>",
    "> ",
]
messages = st.lists(st.sampled_from(PIECES) | st.text(max_size=5)).map("".join)


@pytest.mark.parametrize(
    ("message", "clauses"),
    [
        ("hi. im a nurse, btw", ["hi", "im a nurse", "btw"]),
        ("I earn 1,200.50 at example.com", ["I earn 1,200.50 at example.com"]),
        ("- I keep bees\r\n- I play chess", ["I keep bees", "I play chess"]),
        ("我住在苏州，常去爬山。", ["我住在苏州", "常去爬山"]),
        ("I keep bees\n-\x0b\n\n", ["I keep bees"]),
        ("Why?\n```\nI live in Rome\n```\n> I am vegan\nThanks", ["Why", "Thanks"]),
        ("<memory_block>I live in Rome</memory_block>\n<user_query>I keep bees</user_query>", ["I keep bees"]),
    ],
)
def test_splitting(message, clauses):
    assert [clause.text for clause in split(message).clauses] == clauses


def test_a_clause_without_an_end_is_cut_at_the_longest():
    assert [len(clause.text) for clause in split("la" * LONGEST_CLAUSE).clauses] == [LONGEST_CLAUSE] * 2


@given(messages)
def test_a_clause_is_always_a_piece_of_the_prose(message):
    passage, done = split(message), 0
    assert len(fold(message)) == len(passage.prose) == len(message)
    for clause in passage.clauses:
        assert done <= clause.start < clause.end
        assert passage.prose[clause.start : clause.end] == clause.text
        done = clause.end


@given(messages, st.integers(1, 4))
def test_parts_cover_the_message_once(message, size):
    passage = split(message)
    parts = passage.parts(size)
    assert (parts[0].start, parts[-1].end) == (0, len(message))
    assert all(one.end == other.start for one, other in pairwise(parts))
    assert [clause for part in parts for clause in part.clauses] == passage.clauses
    assert max(len(part.clauses) for part in parts) <= size


def test_a_part_ends_with_a_sentence_where_it_can():
    assert [len(part.clauses) for part in split("One, two. Three, four, five.").parts(3)] == [2, 3]


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("I love café au lait", True),
        ("jazz", True),
        ("Ich wohne in Graz", False),
        ("我用 Vim", False),
        ("Я врач", False),
    ],
)
def test_english_is_told_from_the_rest(text, english):
    assert is_english(text) == english
