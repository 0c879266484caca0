from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from profiles.language.clauses import WINDOW, split
from profiles.language.dates import dated
from profiles.language.text import fold, is_english


@pytest.mark.parametrize(
    ("message", "clauses"),
    [
        ("I'm vegan and I prefer short answers", ["I'm vegan", "I prefer short answers"]),
        ("I like salt and pepper.", ["I like salt and pepper"]),
        ("I teach maths and live in Oslo", ["I teach maths", "I live in Oslo"]),
        ("I'm 34 and allergic to cats", ["I'm 34", "I'm allergic to cats"]),
        ("When I travel, I take the train.", ["When I travel, I take the train"]),
        ("hi. im a nurse btw", ["im a nurse"]),
        ("I see Dr. Vale on Fridays.", ["I see Dr. Vale on Fridays"]),
        ("- I keep bees\r\n- I play chess", ["I keep bees", "I play chess"]),
        ("对了，我住在苏州，周末的时候，常去爬山。", ["我住在苏州", "周末的时候，常去爬山"]),
        ("我姐姐住在成都，喜欢吃火锅", ["我姐姐住在成都，喜欢吃火锅"]),
        ('My favourite film is "Alien".', ['My favourite film is "Alien"']),
        ('She wrote "I live in Rome" on it', ["She wrote", "on it"]),
    ],
)
def test_splitting(message, clauses):
    assert [clause.text for clause in split(message).clauses] == clauses


@given(
    st.lists(
        st.sampled_from(
            ["I ", "like ", "and ", ", ", "。", "我", "喜欢", "\n", '"', "```", "İ", "，", "?", "🐝", "so "]
        )
        | st.text(max_size=5)
    )
)
def test_a_clause_is_always_a_piece_of_the_message(parts):
    message = "".join(parts)
    assert len(fold(message)) == len(message)
    done = 0
    for clause in split(message).clauses:
        assert done <= clause.start < clause.end
        assert message[clause.start : clause.end] == clause.quote
        done = clause.end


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


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("I moved last month", " (2025-12)"),
        ("I quit three years ago", " (2023)"),
        ("I turned 40 yesterday", " (2026-01-30)"),
        ("我明年毕业", " (2027)"),
        ("我两个月前搬来的", " (2025-11)"),
        ("I swim every week", ""),
    ],
)
def test_a_relative_date_counts_from_when_it_was_said(text, meant):
    assert dated(text, date(2026, 1, 31)) == text + meant


def test_unusual_white_space_is_no_clause():
    assert [clause.text for clause in split("I keep bees\n-\x0b\n\n").clauses] == ["I keep bees"]


def test_a_line_of_several_windows_is_cut_only_between_its_sentences():
    said = [f"I keep {number} bees" for number in range(1500)]
    endless = "I hum " + "la" * WINDOW
    assert [clause.text for clause in split(". ".join([*said, endless, *said])).clauses] == said * 2
