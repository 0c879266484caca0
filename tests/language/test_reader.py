from statistics import mean

import numpy as np
import pytest

from profiles.language import heads
from profiles.language.clauses import split
from profiles.language.encoding.store import ENGLISH, MULTILINGUAL, ModelStore, ModelUnavailable
from profiles.language.encoding.tokens import SENTENCE_PIECES, sentence_pieces
from training import corpus
from training.measure import measure


def test_held_out_messages_meet_the_targets(reader):
    pooled = {}
    for (kind, outcome), hits in measure(reader).items():
        pooled.setdefault((kind.partition("-")[2], outcome), []).extend(hits)
    for (kind, outcome), hits in pooled.items():
        assert mean(hits) >= 0.85 if outcome == "caught" else mean(hits) <= 0.05, (kind, outcome, mean(hits))


def test_no_held_out_message_is_trained_on():
    trained, held_out = (corpus.messages(corpus.FOLDER / name) for name in ("examples/messages", "heldout"))
    assert [each.text for each in held_out if each.text in {other.text for other in trained}] == []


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
    [statement] = reader.statements(split(text))
    assert (statement.section, statement.sensitive) == (section, sensitive)
    assert topic in statement.topics


def test_a_reason_stays_with_its_statement(reader):
    message = "I avoid long flights because I get restless"
    assert [statement.text for statement in reader.statements(split(message))] == [message]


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
