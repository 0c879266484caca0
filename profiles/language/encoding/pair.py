"""The two encoders together: English reads best with one, and everything else needs the other."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from profiles.language.encoding.encoder import Encoder, Vectors
from profiles.language.encoding.store import ENGLISH, MULTILINGUAL, TOKENIZERS, ModelStore
from profiles.language.text import is_english


class Encoders:
    def __init__(self, store: ModelStore) -> None:
        self._store = store
        self._loaded: dict[str, Encoder] = {}
        self._loading = threading.Lock()
        self._beside = ThreadPoolExecutor(thread_name_prefix="encoding")

    def load(self) -> None:
        for name in (ENGLISH, MULTILINGUAL):
            self._encoder(name)

    def statements(self, texts: Sequence[str]) -> list[Vectors]:
        """Every vector that each text can have, so that a request in any language can find it. Both run at once."""
        english = [text for text in texts if is_english(text)]
        if not english:
            return [Vectors(vector) for vector in self._encoder(MULTILINGUAL).encode(texts)]
        meanwhile = self._beside.submit(self._encoder(ENGLISH).encode, english)
        multilingual = self._encoder(MULTILINGUAL).encode(texts)
        by_text = dict(zip(english, meanwhile.result(), strict=True))
        return [Vectors(vector, by_text.get(text)) for text, vector in zip(texts, multilingual, strict=True)]

    def request(self, text: str, *, across_languages: bool = False) -> Vectors:
        """One pass, unless an English request has to meet memories in other languages."""
        if across_languages or not is_english(text):
            return self.statements([text])[0]
        return Vectors(english=self._encoder(ENGLISH).encode([text])[0])

    def _encoder(self, name: str) -> Encoder:
        with self._loading:
            if name not in self._loaded:
                self._loaded[name] = Encoder(self._store.folder(name), TOKENIZERS[name])
            return self._loaded[name]
