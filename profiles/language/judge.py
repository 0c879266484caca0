"""Read a memory beside newer words: do they say the same, end it, or leave it standing?"""

import hashlib
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from cachetools import LRUCache

from profiles.language.dates import undated
from profiles.language.network import Network, softmax
from profiles.language.outputs import Fate
from profiles.language.spans import EDGE_MARKS, likeliest_run, whole_words
from profiles.language.text import HAN, words

TEMPERATURE = 2.6
"""Makes the chances honest on the tune split. `python -m training.calibrate tune` prints the best."""
REMEMBERED = 50_000


@dataclass(frozen=True)
class Finding:
    same: float = 0
    ends: float = 0
    """The chance that it ends, whole or in part."""
    cut: tuple[int, int] | None = None
    """Where the words are that end, if the others more likely hold."""

    def rest_of(self, held: str) -> str:
        """The memory without those words, or nothing if too little is left."""
        if not self.cut:
            return ""
        before, after = held[: self.cut[0]].rstrip(EDGE_MARKS), undated(held)[self.cut[1] :].lstrip(EDGE_MARKS)
        rest = ("" if HAN.search(before[-1:] + after[:1]) else " ").join(filter(None, (before, after)))
        return rest if len(words(rest)) > 2 else ""


class Judge:
    """Its findings are kept under a hash, so that a write can have them made before it takes the lock."""

    def __init__(self, network: Network) -> None:
        self._network, self._lock = network, threading.Lock()
        self._found: LRUCache[bytes, Finding] = LRUCache(REMEMBERED)
        self._beside = ThreadPoolExecutor(thread_name_prefix="judging")

    def weigh_at_once(self, pairs: Sequence[tuple[str, str]]) -> None:
        """On as many cores as the network has, for `weigh` to find."""
        with self._lock:
            unread = [pair for pair in pairs if _key(*pair) not in self._found]
        if len(unread) > 1:
            list(self._beside.map(lambda pair: self.weigh(*pair), unread))

    def weigh(self, held: str, said: str) -> Finding:
        key, held, said = _key(held, said), undated(held), undated(said)
        with self._lock:
            finding = self._found.get(key)
        if not finding:
            finding = self._read(held, said) if words(held) and words(said) else Finding()
            with self._lock:
                self._found[key] = finding
        return finding

    def _read(self, held: str, said: str) -> Finding:
        logits, tokens, cuts = self._network.fates(held, said)
        chances, cut = softmax(logits / TEMPERATURE).tolist(), None
        if chances[Fate.PART_ENDS] > chances[Fate.ENDS]:
            run = likeliest_run(cuts, tokens)
            cut = whole_words(held, tokens[run[0]].start, tokens[run[-1]].end)
        return Finding(chances[Fate.SAME], chances[Fate.ENDS] + chances[Fate.PART_ENDS], cut)


def _key(held: str, said: str) -> bytes:
    return hashlib.blake2b(ascii((undated(held), undated(said))).encode(), digest_size=16).digest()
