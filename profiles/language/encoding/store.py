"""Get each encoder from its publisher once, and keep it converted in a cache folder."""

import hashlib
import multiprocessing
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from profiles.language.encoding.convert import MODEL_FILES, convert
from profiles.language.encoding.tokens import SENTENCE_PIECES, WORD_PIECES

PUBLISHER = "sentence-transformers"
ENGLISH = "all-MiniLM-L12-v2"
MULTILINGUAL = "paraphrase-multilingual-MiniLM-L12-v2"
READER = "reader"
TOKENIZERS = {ENGLISH: WORD_PIECES, MULTILINGUAL: SENTENCE_PIECES}
REVISIONS = {
    ENGLISH: "a50ef00143b4d5391434df20ae11632588ac25be",
    MULTILINGUAL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
TUNED_READER = Path(__file__).parent.parent / "trained" / "reader.safetensors"
"""The reader's differences from the multilingual encoder, and its heads."""


class ModelUnavailable(Exception):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(
            f"The model {PUBLISHER}/{name} could not be had: {cause}\n"
            f"To use a local copy, put {', '.join(_files(name))} from https://huggingface.co/{PUBLISHER}/{name} "
            f"in FOLDER/{name}, and set PREFSITE_MODEL_DIR=FOLDER."
        )


@dataclass(frozen=True)
class ModelStore:
    cache: Path
    local_copies: Path | None = None

    @classmethod
    def from_environment(cls) -> "ModelStore":
        cache, copies = os.environ.get("PREFSITE_MODEL_CACHE"), os.environ.get("PREFSITE_MODEL_DIR")
        return cls(Path(cache) if cache else user_cache_path("prefsite") / "models", Path(copies) if copies else None)

    def folder(self, name: str) -> Path:
        """Where the converted model is. The folder appears by a rename, so if it exists it is whole."""
        if not (ready := self._ready(name)).is_dir():
            published = MULTILINGUAL if name == READER else name
            self.cache.mkdir(parents=True, exist_ok=True)
            with FileLock(self.cache / f"{published}.lock"):
                if not ready.is_dir():
                    self._make(published)
        return ready

    def _ready(self, name: str) -> Path:
        return self.cache / (f"{READER}-{reader_version()}-int8" if name == READER else f"{name}-int8")

    def _make(self, published: str) -> None:
        """All that is made from one download."""
        downloads, partial = self.cache / f"{published}.download", self.cache / f"{published}.partial"
        source = self.local_copies / published if self.local_copies else download(published, downloads)
        wanted = {published: None} | ({READER: TUNED_READER} if published == MULTILINGUAL else {})
        try:
            for name, tuned in wanted.items():
                if not self._ready(name).is_dir():
                    shutil.rmtree(partial, ignore_errors=True)
                    # Converting takes over a gigabyte, which a process of its own gives back.
                    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
                        pool.submit(convert, source, partial, TOKENIZERS[published], tuned).result()
                    partial.rename(self._ready(name))
        except Exception as error:
            raise ModelUnavailable(published, str(error)) from error
        finally:
            shutil.rmtree(downloads, ignore_errors=True)


@cache
def reader_version() -> str:
    return hashlib.sha256(TUNED_READER.read_bytes()).hexdigest()[:12]


def _files(name: str) -> list[str]:
    return [*MODEL_FILES, TOKENIZERS[name]]


def download(name: str, folder: Path) -> Path:
    from huggingface_hub import hf_hub_download  # slow to import, and needed once

    try:
        for file in _files(name):
            hf_hub_download(f"{PUBLISHER}/{name}", file, revision=REVISIONS[name], local_dir=folder)
    except Exception as error:
        raise ModelUnavailable(name, str(error)) from error
    return folder
