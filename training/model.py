"""The reader's network in torch: the publisher's encoder, frozen, with low-rank differences and heads to train.

profiles/language/network.py runs the same heads without torch.
"""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from profiles.language.outputs import GROUPS, PART_TAGS, Lean, Tag
from profiles.language.windows import Segment

RANK = 32
POINTER_WIDTH = 128


class Tuned(nn.Module):
    """A frozen linear layer plus `up @ down`."""

    def __init__(self, weights: dict[str, Tensor], *names: str) -> None:
        super().__init__()
        self.frozen = torch.cat([weights[f"{name}.weight"] for name in names])
        self.bias = nn.Parameter(torch.cat([weights[f"{name}.bias"] for name in names]))
        self.down = nn.Parameter(torch.randn(RANK, self.frozen.shape[1]) * self.frozen.shape[1] ** -0.5)
        self.up = nn.Parameter(torch.zeros(self.frozen.shape[0], RANK))

    def forward(self, states: Tensor) -> Tensor:
        return torch.addmm(torch.addmm(self.bias, states, self.frozen.T), states @ self.down.T, self.up.T)


class Layer(nn.Module):
    def __init__(self, weights: dict[str, Tensor], at: str, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.attend = Tuned(weights, *(f"{at}.attention.self.{part}" for part in ("query", "key", "value")))
        self.gather = Tuned(weights, f"{at}.attention.output.dense")
        self.widen = Tuned(weights, f"{at}.intermediate.dense")
        self.narrow = Tuned(weights, f"{at}.output.dense")
        self.first_norm, self.last_norm = _norm(weights, f"{at}.attention.output"), _norm(weights, f"{at}.output")

    def forward(self, states: Tensor, is_token: Tensor) -> Tensor:
        query, key, value = self.attend(states).view(*is_token.shape, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(query, key, value, attn_mask=is_token[:, None, None])
        states = self.first_norm(states + self.gather(attended.transpose(1, 2).reshape(states.shape)))
        return self.last_norm(states + self.narrow(functional.gelu(self.widen(states))))


class Model(nn.Module):
    def __init__(self, published: Path) -> None:
        super().__init__()
        config, weights = (
            json.loads((published / "config.json").read_bytes()),
            load_file(published / "model.safetensors"),
        )
        width = config["hidden_size"]
        self.words, self.positions = (weights[f"embeddings.{part}_embeddings.weight"] for part in ("word", "position"))
        segments = weights["embeddings.token_type_embeddings.weight"][0].repeat(len(Segment), 1)
        segments[1:] += 0.02 * torch.randn(len(Segment) - 1, width)
        self.segments = nn.Parameter(segments)
        self.norm = _norm(weights, "embeddings")
        self.layers = nn.ModuleList(
            Layer(weights, f"encoder.layer.{number}", config["num_attention_heads"])
            for number in range(config["num_hidden_layers"])
        )
        self.heads = nn.ModuleDict(
            {
                "tags": nn.Linear(width, len(Tag)),
                "parts": nn.Linear(width, len(PART_TAGS)),
                "pooled": nn.Linear(2 * width, width),
                "choices": nn.Linear(width, sum(map(len, GROUPS.values()))),
                "pointing": nn.Linear(2 * width, POINTER_WIDTH),
                "pointed": nn.Linear(width, POINTER_WIDTH),
                "leans": nn.Linear(POINTER_WIDTH, len(Lean)),
            }
        )

    def forward(self, ids: Tensor, segments: Tensor, is_token: Tensor) -> Tensor:
        embedded = self.words[ids] + self.positions[: ids.shape[1]] + functional.embedding(segments, self.segments)
        states = self.norm(embedded).flatten(0, 1)
        for layer in self.layers:
            states = layer(states, is_token)
        return states.view(*ids.shape, -1)

    def describe(self, states: Tensor, inside: Tensor) -> tuple[Tensor, Tensor]:
        """The choices for each statement, and what it leans on. Each has a row of states and of its tokens."""
        mean = (states * inside[..., None]).sum(1) / inside.sum(1, keepdim=True)
        pooled = torch.cat([mean, states.masked_fill(~inside[..., None], -1e4).amax(1)], dim=1)
        choices = self.heads["choices"](self.heads["pooled"](pooled).relu())
        pairs = self.heads["pointing"](pooled)[:, None] + self.heads["pointed"](states)
        return choices, self.heads["leans"](pairs.relu())


def _norm(weights: dict[str, Tensor], name: str) -> nn.LayerNorm:
    norm = nn.LayerNorm(len(weights[f"{name}.LayerNorm.weight"]), eps=1e-12)
    norm.load_state_dict({part: weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias")})
    return norm
