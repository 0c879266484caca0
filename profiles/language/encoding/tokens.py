"""Text to token ids, from the file that each model's publisher gives for it."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from sentencepiece import SentencePieceProcessor
from tokenizers import Tokenizer

MAX_TOKENS = 128
WORD_PIECES, SENTENCE_PIECES = "tokenizer.json", "sentencepiece.bpe.model"
START, END, UNKNOWN = 0, 2, 3
"""XLM-R's ids. Each of its other pieces has SentencePiece's id plus one."""

Tokenize = Callable[[str], list[int]]


def word_pieces(path: Path) -> Tokenize:
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.padding = None
    tokenizer.truncation = None
    compiled = tokenizer.compile()
    return lambda text: _ends(compiled.encode(text).ids)


@cache
def piece_model(path: Path) -> SentencePieceProcessor:
    """One for the encoder and the reader together."""
    return SentencePieceProcessor(model_proto=path.read_bytes())


def token_id(piece: int) -> int:
    return piece + 1 if piece else UNKNOWN


def sentence_pieces(path: Path) -> Tokenize:
    """The same pieces as from the model's tokenizer.json, in 60 MB of memory instead of 340."""
    pieces = piece_model(path)
    return lambda text: _ends([START, *map(token_id, pieces.encode(text)), END])


def _ends(ids: list[int]) -> list[int]:
    """A long text loses its middle, since a question stands at one end or the other."""
    return ids if len(ids) <= MAX_TOKENS else ids[: MAX_TOKENS // 2] + ids[-MAX_TOKENS // 2 :]


READERS = {WORD_PIECES: word_pieces, SENTENCE_PIECES: sentence_pieces}
