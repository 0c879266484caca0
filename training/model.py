"""The network's heads and their losses. profiles/language/network.py runs the same heads without torch."""

from collections.abc import Mapping
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from profiles.language.keys import KNOWN_KEYS
from profiles.language.outputs import GROUPS, PART_TAGS, Fate, Lean, Tag
from training.encoder import Encoder, padded
from training.pairing import Pair
from training.targets import IGNORED, Target

POINTER_WIDTH = 128
KEY_WEIGHT = 2.5
"""Each value of a key has few examples."""
JUDGING_WEIGHT = 2.0


class Model(Encoder):
    def __init__(self, published: Path) -> None:
        super().__init__(published)
        width = self.width
        self.heads = nn.ModuleDict(
            {
                "tags": nn.Linear(width, len(Tag)),
                "parts": nn.Linear(width, len(PART_TAGS)),
                "pooled": nn.Linear(2 * width, width),
                "choices": nn.Linear(width, sum(map(len, GROUPS.values()))),
                "pointing": nn.Linear(2 * width, POINTER_WIDTH),
                "pointed": nn.Linear(width, POINTER_WIDTH),
                "leans": nn.Linear(POINTER_WIDTH, len(Lean)),
                "paired": nn.Linear(4 * width, width),
                "fates": nn.Linear(width, len(Fate)),
                "cuts": nn.Linear(width, 2),
            }
        )

    def losses(self, batch: list[Target | Pair]) -> Tensor:
        """One for each lesson."""
        states, losses = self([lesson.tokens for lesson in batch]), torch.zeros(len(batch))
        if targets := {row: lesson for row, lesson in enumerate(batch) if isinstance(lesson, Target)}:
            losses[[*targets]] = self._reading(_rows(states, targets), [*targets.values()])
        if pairs := {row: lesson for row, lesson in enumerate(batch) if isinstance(lesson, Pair)}:
            losses[[*pairs]] = self._judging(_rows(states, pairs), [*pairs.values()])
        return losses

    def _judging(self, states: Tensor, batch: list[Pair]) -> Tensor:
        turns = padded([[token.turn for token in pair.tokens] for pair in batch], -1)
        pooled = torch.cat([_pooled(states, turns == turn) for turn in (0, 1)], dim=1)
        fates = self.heads["fates"](self.heads["paired"](pooled).relu())
        losses = JUDGING_WEIGHT * functional.cross_entropy(
            fates, torch.tensor([pair.fates for pair in batch]), reduction="none"
        )
        return losses + _by_token(self.heads["cuts"](states), [pair.cut for pair in batch])

    def _reading(self, states: Tensor, batch: list[Target]) -> Tensor:
        losses = _by_token(self.heads["tags"](states), [target.tags for target in batch])
        losses = losses + 0.6 * _by_token(self.heads["parts"](states), [target.parts for target in batch])
        if not (statements := [statement for target in batch for statement in target.statements]):
            return losses
        owners = torch.tensor([row for row, target in enumerate(batch) for _ in target.statements])
        inside = padded([each.inside for each in statements], 0).bool()
        choices, leans = self._describe(states[owners, : inside.shape[1]], inside)
        groups = choices.split([*map(len, GROUPS.values())], dim=1)
        wanted = torch.tensor([each.choices for each in statements]).T
        by_group = [functional.cross_entropy(*pair, reduction="none") for pair in zip(groups, wanted, strict=True)]
        chosen = torch.tensor([KEY_WEIGHT if group in KNOWN_KEYS else 1.0 for group in GROUPS]) @ torch.stack(by_group)
        return losses.index_add(0, owners, 0.6 * chosen + _by_token(leans, [each.leans for each in statements]))

    def _describe(self, states: Tensor, inside: Tensor) -> tuple[Tensor, Tensor]:
        """The choices for each statement, and what it leans on. Each has a row of states and of its tokens."""
        pooled = _pooled(states, inside)
        choices = self.heads["choices"](self.heads["pooled"](pooled).relu())
        pairs = self.heads["pointing"](pooled)[:, None] + self.heads["pointed"](states)
        return choices, self.heads["leans"](pairs.relu())


def _rows(states: Tensor, lessons: Mapping[int, Target | Pair]) -> Tensor:
    return states[[*lessons], : max(len(lesson.tokens) for lesson in lessons.values())]


def _pooled(states: Tensor, inside: Tensor) -> Tensor:
    mean = (states * inside[..., None]).sum(1) / inside.sum(1, keepdim=True)
    return torch.cat([mean, states.masked_fill(~inside[..., None], -1e4).amax(1)], dim=1)


def _by_token(logits: Tensor, wanted: list[list[int]]) -> Tensor:
    """A long text counts for more than a short one, but not by its length."""
    truth = padded(wanted, IGNORED)
    each = functional.cross_entropy(logits.transpose(1, 2), truth, reduction="none")
    return each.sum(1) / (truth != IGNORED).sum(1).clamp(min=1).sqrt()
