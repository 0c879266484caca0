from statistics import mean

import numpy as np
import pytest

from profiles.language import heads
from profiles.language.clauses import split
from profiles.language.encoding.store import ENGLISH, MULTILINGUAL, ModelStore, ModelUnavailable
from profiles.language.encoding.tokens import SENTENCE_PIECES, sentence_pieces
from profiles.language.network import Network
from profiles.language.outputs import GROUPS
from training import notation
from training.evaluate import evaluate


def heard(reader, message):
    return reader.hear(split(message)).statements


def test_a_sample_of_the_tuning_split_is_read_well(reader):
    scores = evaluate(reader, notation.examples("tune")[::4]).values()
    caught, junk = (mean(hit for each in scores for hit in each[measure]) for measure in ("caught", "junk"))
    assert caught >= 0.85
    assert junk <= 0.08


def test_no_split_shares_an_example_with_another():
    fit, tune, test = ({tuple(each.turns) for each in notation.examples(name)} for name in ("fit", "tune", "test"))
    assert (fit & tune, fit & test, tune & test) == (set(), set(), set())


def test_the_hand_written_patterns_stay_few():
    files = [path for path in heads.FOLDER.parent.glob("*/*.toml") if path.stem not in ("secrets", "dates")]
    assert 0 < sum(path.stat().st_size for path in files) <= 18_400


@pytest.mark.parametrize(
    ("text", "section", "topic", "sensitive"),
    [
        ("I have type 1 diabetes", "basic_info", "health", True),
        ("I vote for the Green Party", "basic_info", "beliefs", True),
        ("I'm vegan", "basic_info", "food", False),
        ("我喜欢听爵士乐", "interests", "music", False),
        ("I'm a beginner at Rust", "knowledge_level", "code", False),
        ("Please never use emojis", "interaction_preferences", "answers", False),
    ],
)
def test_a_statement_is_described(reader, text, section, topic, sensitive):
    [statement] = heard(reader, text)
    assert (statement.section, statement.sensitive) == (section, sensitive)
    assert topic in statement.topics


def test_a_reason_stays_with_its_statement(reader):
    message = "I avoid long flights because I get restless"
    assert [statement.text for statement in heard(reader, message)] == [message]


def test_a_fact_is_found_far_into_a_long_turn(reader):
    rambling = "The meeting ran late and then the printer jammed again. " * 40
    assert [each.text for each in heard(reader, f"{rambling}I am allergic to kiwi. {rambling}")] == [
        "I am allergic to kiwi"
    ]


def test_a_note_of_several_statements_has_no_one_attribute_and_is_as_sensitive_as_any(reader):
    note = reader.statement("I live in Oslo. I play the cello. I am on probation.")
    assert (note.reading.attribute, note.reading.sensitivity) == ("", "criminal")


def test_vectors_do_not_depend_on_their_batch(reader):
    alone, together = (
        reader.encoders.statements(["I keep bees", *more])[0] for more in ([], ["a much longer text " * 9])
    )
    assert alone.english @ together.english > 0.995


def test_a_head_fitted_to_another_encoder_is_refused(tmp_path, monkeypatch):
    np.savez(tmp_path / "foreign.npz", encoders=np.array(["another"]))
    monkeypatch.setattr(heads, "FOLDER", tmp_path)
    with pytest.raises(ValueError, match="make heads"):
        heads.head("foreign")


def test_a_model_that_cannot_be_had_says_how_to_use_a_local_copy(tmp_path):
    with pytest.raises(ModelUnavailable, match="PREFSITE_MODEL_DIR"):
        ModelStore(tmp_path / "cache", local_copies=tmp_path / "empty").folder(ENGLISH)
    assert not (tmp_path / "cache" / f"{ENGLISH}-int8").exists()


def test_the_multilingual_encoder_gets_the_ids_that_it_was_trained_on():
    tokenize = sentence_pieces(ModelStore.from_environment().folder(MULTILINGUAL) / SENTENCE_PIECES)
    assert tokenize("Hello world") == [0, 35378, 8999, 2]
    assert tokenize("\U00020000")[-2:] == [3, 2]  # a character that it has never seen
    assert (len(ids := tokenize("word " * 500)), ids[-1]) == (128, 2)


def test_a_reader_that_has_not_learnt_a_key_says_so(monkeypatch):
    monkeypatch.setitem(GROUPS, "ui/motion", ("", "reduced"))
    with pytest.raises(ValueError, match="Run make reader"):
        Network(ModelStore.from_environment())
