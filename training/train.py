"""Train the reader and the judge: `python -m training.train`. Run it again to go on from its checkpoint."""

import argparse
import json
import multiprocessing
import os
import time
import zlib
from collections import deque
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from random import Random
from statistics import mean

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor
from tqdm import tqdm

from profiles.language.encoding.store import MULTILINGUAL, TUNED_READER, download
from profiles.language.encoding.tokens import SENTENCE_PIECES
from profiles.language.patterns import patterns
from profiles.language.text import fold
from profiles.language.windows import Layout
from training import changes, notation
from training.model import Model
from training.pairing import Pair, Pairing, pair_of
from training.requests import requests
from training.targets import Target, targets
from training.variation import Variation

TOKENS_A_BATCH = 640
RATE, HEAD_RATE = 6e-4, 1.5e-3
WARM_UP, COOLING = 400, 0.8
"""The rate rises over this many steps, and falls to nothing over this last share of the passes.

With a quicker start, every token soon gets the same state, and the loss stays near 8.
"""
AVERAGING = 0.993
"""What is served is a moving average of the weights, which is steadier than any one step's."""
HARD_LOSS, LEAST_SHARE = 0.8, 0.36
"""An example comes again with a chance that rises with its last loss, so that time goes on those not yet learnt."""
EARLY_PASSES, EARLY_JUDGED_SHARE = 4, 0.4
"""At first only this share of the judge's examples comes, since the reader has more kinds of thing to learn."""
SECONDS_A_CHECKPOINT = 120
MOST_WORKERS = 4


Batch = list[tuple[str, Target | Pair]]
"""Lessons, each with the name of its example."""


@dataclass
class Progress:
    passes: int = 0
    batches: int = 0
    """Of the pass that is under way."""
    steps: int = 0
    losses: dict[str, float] = field(default_factory=dict)
    """By example, as they stood after the last whole pass."""
    new_losses: dict[str, float] = field(default_factory=dict)


class Training:
    """Workers step on shared weights without waiting for each other. The examples are seeded; their order is not."""

    def __init__(self, folder: Path) -> None:
        torch.manual_seed(0)
        torch.set_num_threads(1)
        published = download(MULTILINGUAL, folder / MULTILINGUAL)
        self.layout, self.model = Layout(published / SENTENCE_PIECES), Model(published)
        self.checkpoint, self.progress = folder / "checkpoint.safetensors", Progress()
        self.weights = dict(self.model.named_parameters())
        body = [weight for name, weight in self.weights.items() if not name.startswith("heads.")]
        groups = [{"params": body}, {"params": [*self.model.heads.parameters()]}]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
        self.average = {name: weight.detach().clone() for name, weight in self.weights.items()}
        self.state: dict[str, Tensor] = {}
        for name, weight in self.weights.items():
            moments = {"exp_avg": torch.zeros_like(weight), "exp_avg_sq": torch.zeros_like(weight)}
            self.optimiser.state[weight] = {"step": torch.zeros(()), **moments}
            parts = {"weight": weight.detach(), "average": self.average[name], **self.optimiser.state[weight]}
            self.state |= {f"{name}/{part}": tensor.share_memory_() for part, tensor in parts.items()}
        if self.checkpoint.exists():
            self._resume()

    def run(self, passes: int) -> None:
        workers = min(os.cpu_count() or 1, MOST_WORKERS)
        recent: deque[float] = deque(maxlen=100)
        with multiprocessing.get_context("fork").Pool(workers, _adopted.append, [self]) as pool:
            while self.progress.passes < passes:
                progress, batches, saved = self.progress, self._batches(), time.monotonic()
                steps = []
                for ahead, batch in enumerate(batches[progress.batches :]):
                    left = 1 - (progress.passes + (progress.batches + ahead) / len(batches)) / passes
                    steps.append((batch, min((progress.steps + ahead + 1) / WARM_UP, 1, left / COOLING)))
                bar = tqdm(
                    pool.imap(_step, steps), f"Pass {progress.passes + 1} of {passes}", len(steps), mininterval=5
                )
                for losses in bar:
                    progress.new_losses |= losses
                    progress.batches, progress.steps = progress.batches + 1, progress.steps + 1
                    recent.append(mean(losses.values()))
                    bar.set_postfix(loss=mean(recent), refresh=False)
                    if time.monotonic() - saved > SECONDS_A_CHECKPOINT:
                        saved = self._save()
                self.progress = Progress(progress.passes + 1, 0, progress.steps, progress.losses | progress.new_losses)
                self._save()

    def export(self) -> None:
        save_file({name: weight.half() for name, weight in self.average.items()}, TUNED_READER)

    def step(self, batch: Batch, share_of_rate: float) -> dict[str, float]:
        for group, rate in zip(self.optimiser.param_groups, (RATE, HEAD_RATE), strict=True):
            group["lr"] = rate * share_of_rate
        losses = self.model.losses([lesson for _, lesson in batch])
        losses.sum().backward()
        torch.nn.utils.clip_grad_norm_(self.weights.values(), 30, foreach=True)
        self.optimiser.step()
        self.optimiser.zero_grad()
        with torch.no_grad():
            for name, weight in self.weights.items():
                self.average[name].lerp_(weight, 1 - AVERAGING)
        return {_short(name): round(loss, 3) for (name, _), loss in zip(batch, losses.tolist(), strict=True)}

    def _lessons(self, chance: Random) -> Iterator[tuple[str, Target | Pair]]:
        def is_due(name: str) -> bool:
            return chance.random() < max(self.progress.losses.get(_short(name), HARD_LOSS) / HARD_LOSS, LEAST_SHARE)

        examples = notation.examples("fit") + _impersonal_requests()
        variation = Variation(examples, chance)
        for example in examples:
            if is_due(name := repr(example)):
                yield from ((name, target) for target in targets(variation.of(example), self.layout))
        for case in Pairing(changes.groups("fit"), examples, chance).cases():
            if (self.progress.passes >= EARLY_PASSES or chance.random() < EARLY_JUDGED_SHARE) and is_due(case.name):
                yield case.name, pair_of(case, self.layout)

    def _batches(self) -> list[Batch]:
        """The same for the same pass and corpus. Examples of like length go together, so that little is padding."""
        chance = Random(self.progress.passes)
        batches: list[Batch] = [[]]
        lessons = [*self._lessons(chance)]
        for name, lesson in sorted(lessons, key=lambda each: len(each[1].tokens) + 2 * chance.random()):
            if (len(batches[-1]) + 1) * len(lesson.tokens) > TOKENS_A_BATCH:
                batches.append([])
            batches[-1].append((name, lesson))
        chance.shuffle(batches)
        return batches

    def _save(self) -> float:
        partial = self.checkpoint.with_suffix(".partial")
        save_file(self.state, partial, {"progress": json.dumps(asdict(self.progress))})
        partial.replace(self.checkpoint)
        return time.monotonic()

    def _resume(self) -> None:
        for key, tensor in load_file(self.checkpoint).items():
            self.state[key].copy_(tensor)
        with safe_open(self.checkpoint, "pt") as file:
            self.progress = Progress(**json.loads(file.metadata()["progress"]))


_adopted: list[Training] = []
"""In a worker, the training that it was forked from."""


def _step(step: tuple[Batch, float]) -> dict[str, float]:
    return _adopted[0].step(*step)


def _short(name: str) -> str:
    return str(zlib.crc32(name.encode()))


def _impersonal_requests() -> list[notation.Example]:
    """Recall's examples hold no statement, unless they speak of the asker."""
    asked = (each.text for each in requests() if not patterns("grammar", "first_person").search(fold(each.text)))
    return [notation.Example("requests", ["user"], [text]) for text in asked]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=14)
    parser.add_argument("--folder", type=Path, default=Path("build/training"), help="for checkpoints and the download")
    parser.add_argument("--export", action="store_true", help="only write the weights of the checkpoint as it stands")
    arguments = parser.parse_args()
    training = Training(arguments.folder)
    if not arguments.export:
        training.run(arguments.passes)
    training.export()
