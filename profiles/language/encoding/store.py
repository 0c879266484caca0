"""Get each encoder from its publisher once, and keep it converted in a cache folder."""

import multiprocessing
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from profiles.language.encoding.convert import MODEL_FILES, convert
from profiles.language.encoding.tokens import SENTENCE_PIECES, WORD_PIECES

PUBLISHER = "sentence-transformers"
ENGLISH = "all-MiniLM-L12-v2"
MULTILINGUAL = "paraphrase-multilingual-MiniLM-L12-v2"
TOKENIZERS = {ENGLISH: WORD_PIECES, MULTILINGUAL: SENTENCE_PIECES}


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
        ready = self.cache / f"{name}-int8"
        if not ready.is_dir():
            self.cache.mkdir(parents=True, exist_ok=True)
            with FileLock(self.cache / f"{name}.lock"):
                if not ready.is_dir():
                    self._make(name, ready)
        return ready

    def _make(self, name: str, ready: Path) -> None:
        downloads, partial = self.cache / f"{name}.download", self.cache / f"{name}.partial"
        source = self.local_copies / name if self.local_copies else _download(name, downloads)
        shutil.rmtree(partial, ignore_errors=True)
        try:
            # Converting takes over a gigabyte, which a process of its own gives back.
            with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
                pool.submit(convert, source, partial, TOKENIZERS[name]).result()
        except Exception as error:
            shutil.rmtree(downloads, ignore_errors=True)
            raise ModelUnavailable(name, str(error)) from error
        partial.rename(ready)
        shutil.rmtree(downloads, ignore_errors=True)


def _files(name: str) -> list[str]:
    return [*MODEL_FILES, TOKENIZERS[name]]


def _download(name: str, folder: Path) -> Path:
    from huggingface_hub import hf_hub_download  # slow to import, and needed once

    try:
        for file in _files(name):
            hf_hub_download(f"{PUBLISHER}/{name}", file, local_dir=folder)
    except Exception as error:
        raise ModelUnavailable(name, str(error)) from error
    return folder
