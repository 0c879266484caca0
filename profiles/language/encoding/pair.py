"""The two encoders together: English reads best with one, and everything else needs the other."""

import threading
from collections.abc import Sequence

import numpy as np

from profiles.language.encoding.encoder import Encoder, Vectors
from profiles.language.encoding.store import ENGLISH, MULTILINGUAL, TOKENIZERS, ModelStore
from profiles.language.text import is_english


class Encoders:
    def __init__(self, store: ModelStore) -> None:
        self._store = store
        self._loaded: dict[str, Encoder] = {}
        self._loading = threading.Lock()

    def load(self) -> None:
        for name in (ENGLISH, MULTILINGUAL):
            self._encoder(name)

    def statements(self, texts: Sequence[str]) -> list[Vectors]:
        """Every vector that each text can have, so that a request in any language can find it."""
        english = [text for text in texts if is_english(text)]
        by_text = dict(zip(english, self._encoder(ENGLISH).encode(english), strict=True))
        multilingual = self._encoder(MULTILINGUAL).encode(texts)
        return [Vectors(vector, by_text.get(text)) for text, vector in zip(texts, multilingual, strict=True)]

    def request(self, text: str, *, across_languages: bool = False) -> Vectors:
        """One pass, unless an English request has to meet memories in other languages."""
        if not is_english(text):
            return Vectors(multilingual=self._one(MULTILINGUAL, text))
        return Vectors(self._one(MULTILINGUAL, text) if across_languages else None, self._one(ENGLISH, text))

    def _one(self, name: str, text: str) -> np.ndarray:
        vector: np.ndarray = self._encoder(name).encode([text])[0]
        return vector

    def _encoder(self, name: str) -> Encoder:
        with self._loading:
            if name not in self._loaded:
                self._loaded[name] = Encoder(self._store.folder(name), TOKENIZERS[name])
            return self._loaded[name]
