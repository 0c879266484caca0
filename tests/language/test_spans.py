import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from profiles.language.encoding.store import READER, ModelStore
from profiles.language.encoding.tokens import SENTENCE_PIECES
from profiles.language.outputs import Tag
from profiles.language.spans import statements_in, whole_words
from profiles.language.windows import Earlier, Layout

CHANCES = {"-": (0.96, 0.02, 0.02), "B": (0.02, 0.96, 0.02), "i": (0.02, 0.02, 0.96), "?": (0.55, 0.02, 0.43)}


def tags(marks):
    return np.array([[*CHANCES[mark], *[0] * (len(Tag) - 3)] for mark in marks])


@pytest.mark.parametrize(
    ("marks", "spans"),
    [
        ("---", []),
        ("-Bii-", [(1, 4)]),
        ("BiiBi", [(0, 3), (3, 5)]),
        ("Bi--Bi-", [(0, 2), (4, 6)]),
        ("Bi?ii", [(0, 5)]),
        ("--?--", []),
    ],
)
def test_tokens_become_whole_statements(marks, spans):
    assert [(span.start, span.stop) for span in statements_in(tags(marks), 0.6)] == spans


def test_the_least_chance_decides_what_is_kept():
    assert [len([*statements_in(tags("Biii"), least)]) for least in (0.6, 0.999)] == [1, 0]


@pytest.mark.parametrize(
    ("text", "piece", "whole"),
    [
        ("so I don't ski.", "t ski.", "don't ski"),
        ("on gliclazide now", "on glic", "on gliclazide"),
        ('I love "Alien".', 'I love "Alien', 'I love "Alien"'),
        ("(I keep bees)", "I keep bees)", "I keep bees"),
        ("My blood type is A-.", "My blood type is A-.", "My blood type is A-"),
        ("对了，我住在苏州。", "，我住在苏州。", "我住在苏州"),
    ],
)
def test_a_span_holds_whole_words(text, piece, whole):
    start = text.index(piece)
    assert text[slice(*whole_words(text, start, start + len(piece)))] == whole


@pytest.fixture(scope="module")
def layout():
    return Layout(ModelStore.from_environment().folder(READER) / SENTENCE_PIECES)


@given(st.lists(st.sampled_from(["bees ", "蜜蜂", "\n", "🐝", "so many words here " * 20]), max_size=12).map("".join))
def test_each_character_of_a_turn_is_judged_in_one_window(layout, text):
    windows = layout.windows([Earlier("assistant", "And you? " * 500)], text)
    judged = "".join(text[token.start : token.end] for window in windows for token in window.tokens[window.own])
    assert judged == text.replace(" ", "")
    assert all(len(window.tokens) <= 256 for window in windows)
