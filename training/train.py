"""Train the reader: `python -m training.train`. Run it again to go on from its checkpoint."""

import argparse
import json
import time
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from random import Random

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from profiles.language.encoding.store import MULTILINGUAL, TUNED_READER, download
from profiles.language.encoding.tokens import SENTENCE_PIECES
from profiles.language.keys import KNOWN_KEYS
from profiles.language.outputs import GROUPS
from profiles.language.patterns import patterns
from profiles.language.text import fold
from profiles.language.windows import Layout
from training import notation
from training.model import Model
from training.requests import requests
from training.targets import IGNORED, Target, targets
from training.variation import Variation

TOKENS_A_BATCH = 640
RATE, HEAD_RATE = 1e-3, 2e-3
WARM_UP = 60
KEY_WEIGHT = 2.5
"""Each value of a key has few examples."""
AVERAGING = 0.993
"""What is served is a moving average of the weights, which is steadier than any one step's."""
HARD_LOSS, LEAST_SHARE = 0.8, 0.5
"""An example comes again with a chance that rises with its last loss, so that time goes on those not yet learnt."""
SECONDS_A_CHECKPOINT = 120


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
    def __init__(self, folder: Path) -> None:
        torch.manual_seed(0)
        published = download(MULTILINGUAL, folder / MULTILINGUAL)
        self.layout, self.model = Layout(published / SENTENCE_PIECES), Model(published)
        self.weights = dict(self.model.named_parameters())
        self.average = {name: weight.detach().clone() for name, weight in self.weights.items()}
        body = [weight for name, weight in self.weights.items() if not name.startswith("heads.")]
        groups = [{"params": body}, {"params": [*self.model.heads.parameters()]}]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
        self.checkpoint, self.progress = folder / "checkpoint.safetensors", Progress()
        if self.checkpoint.exists():
            self._resume()

    def run(self, passes: int) -> None:
        while self.progress.passes < passes:
            progress, batches, saved = self.progress, self._batches(), time.monotonic()
            bar = tqdm(batches[progress.batches :], f"Pass {progress.passes + 1} of {passes}", mininterval=5)
            for batch in bar:
                left = passes - progress.passes - progress.batches / len(batches)
                bar.set_postfix(
                    loss=self._step(batch, min((progress.steps + 1) / WARM_UP, 1, left / 1.5)), refresh=False
                )
                progress.batches, progress.steps = progress.batches + 1, progress.steps + 1
                if time.monotonic() - saved > SECONDS_A_CHECKPOINT:
                    saved = self._save()
            self.progress = Progress(progress.passes + 1, 0, progress.steps, progress.losses | progress.new_losses)
            self._save()

    def export(self) -> None:
        save_file({name: weight.half() for name, weight in self.average.items()}, TUNED_READER)

    def _batches(self) -> list[list[tuple[str, Target]]]:
        """The same for the same pass and corpus. Examples of like length go together, so that little is padding."""
        chance, examples = Random(self.progress.passes), notation.examples("fit") + _impersonal_requests()
        variation, chosen = Variation(examples, chance), []
        for example in examples:
            name = str(zlib.crc32(repr(example).encode()))
            if chance.random() < max(self.progress.losses.get(name, HARD_LOSS) / HARD_LOSS, LEAST_SHARE):
                chosen += [(name, target) for target in targets(variation.of(example), self.layout)]
        batches: list[list[tuple[str, Target]]] = [[]]
        for name, target in sorted(chosen, key=lambda each: len(each[1].tokens) + 2 * chance.random()):
            if (len(batches[-1]) + 1) * len(target.tokens) > TOKENS_A_BATCH:
                batches.append([])
            batches[-1].append((name, target))
        chance.shuffle(batches)
        return batches

    def _step(self, batch: list[tuple[str, Target]], share_of_rate: float) -> float:
        for group, rate in zip(self.optimiser.param_groups, (RATE, HEAD_RATE), strict=True):
            group["lr"] = rate * share_of_rate
        losses = losses_of(self.model, [target for _, target in batch])
        losses.sum().backward()
        torch.nn.utils.clip_grad_norm_(self.weights.values(), 30, foreach=True)
        self.optimiser.step()
        self.optimiser.zero_grad()
        with torch.no_grad():
            for name, weight in self.weights.items():
                self.average[name].lerp_(weight, 1 - AVERAGING)
        self.progress.new_losses |= {
            name: round(loss, 3) for (name, _), loss in zip(batch, losses.tolist(), strict=True)
        }
        return float(losses.detach().mean())

    def _save(self) -> float:
        tensors: dict[str, Tensor] = {}
        for name, weight in self.weights.items():
            parts = {"weight": weight.detach(), "average": self.average[name], **self.optimiser.state[weight]}
            tensors |= {f"{name}/{part}": tensor for part, tensor in parts.items()}
        partial = self.checkpoint.with_suffix(".partial")
        save_file(tensors, partial, {"progress": json.dumps(asdict(self.progress))})
        partial.replace(self.checkpoint)
        return time.monotonic()

    def _resume(self) -> None:
        for key, tensor in load_file(self.checkpoint).items():
            name, part = key.split("/")
            if part == "weight":
                self.weights[name].data.copy_(tensor)
            elif part == "average":
                self.average[name].copy_(tensor)
            else:
                self.optimiser.state[self.weights[name]][part] = tensor.clone()
        with safe_open(self.checkpoint, "pt") as file:
            self.progress = Progress(**json.loads(file.metadata()["progress"]))


def _impersonal_requests() -> list[notation.Example]:
    """Recall's examples hold no statement, unless they speak of the asker."""
    asked = (each.text for each in requests() if not patterns("grammar", "first_person").search(fold(each.text)))
    return [notation.Example("requests", ["user"], [text]) for text in asked]


def losses_of(model: Model, batch: list[Target]) -> Tensor:
    """One for each example."""
    length = max(len(target.tokens) for target in batch)

    def padded(rows: Sequence[Sequence[int]], filler: int) -> Tensor:
        return torch.tensor([[*row, *[filler] * (length - len(row))] for row in rows])

    def by_token(logits: Tensor, wanted: list[list[int]]) -> Tensor:
        """A long text counts for more than a short one, but not by its length."""
        truth = padded(wanted, IGNORED)
        each = functional.cross_entropy(logits.transpose(1, 2), truth, reduction="none")
        return each.sum(1) / (truth != IGNORED).sum(1).clamp(min=1).sqrt()

    ids = padded([[token.id for token in target.tokens] for target in batch], -1)
    segments = padded([[token.segment for token in target.tokens] for target in batch], 0)
    states = model(ids.clamp(min=0), segments, ids >= 0)
    losses = by_token(model.heads["tags"](states), [target.tags for target in batch])
    losses = losses + 0.6 * by_token(model.heads["parts"](states), [target.parts for target in batch])
    if not (statements := [statement for target in batch for statement in target.statements]):
        return losses
    owners = torch.tensor([row for row, target in enumerate(batch) for _ in target.statements])
    choices, leans = model.describe(states[owners], padded([each.inside for each in statements], 0).bool())
    groups = choices.split([*map(len, GROUPS.values())], dim=1)
    wanted = torch.tensor([each.choices for each in statements]).T
    each_group = [functional.cross_entropy(*pair, reduction="none") for pair in zip(groups, wanted, strict=True)]
    chosen = torch.tensor([KEY_WEIGHT if group in KNOWN_KEYS else 1.0 for group in GROUPS]) @ torch.stack(each_group)
    return losses.index_add(0, owners, 0.6 * chosen + by_token(leans, [each.leans for each in statements]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=16)
    parser.add_argument(
        "--folder", type=Path, default=Path("build/training"), help="for the checkpoint and the download"
    )
    parser.add_argument("--export", action="store_true", help="only write the weights of the checkpoint as it stands")
    arguments = parser.parse_args()
    training = Training(arguments.folder)
    if not arguments.export:
        training.run(arguments.passes)
    training.export()
