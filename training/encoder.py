"""The publisher's encoder in torch, frozen, with low-rank differences to train."""

import json
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from profiles.language.windows import Segment, Token

RANK = 32
PRECISION = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
"""Of the products. A processor that knows bfloat16 trains several times as fast in it."""


class Tuned(nn.Module):
    """A frozen linear layer plus `up @ down`."""

    def __init__(self, weights: dict[str, Tensor], *names: str) -> None:
        super().__init__()
        self.frozen = torch.cat([weights[f"{name}.weight"] for name in names]).to(PRECISION)
        self.bias = nn.Parameter(torch.cat([weights[f"{name}.bias"] for name in names]))
        self.down = nn.Parameter(torch.randn(RANK, self.frozen.shape[1]) * self.frozen.shape[1] ** -0.5)
        self.up = nn.Parameter(torch.zeros(self.frozen.shape[0], RANK))

    def forward(self, states: Tensor) -> Tensor:
        states, bias, down, up = (each.to(PRECISION) for each in (states, self.bias, self.down, self.up))
        return functional.linear(states, self.frozen, bias).addmm_(states @ down.T, up.T)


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
        parts = self.attend(states).float().view(*is_token.shape, 3, self.heads, -1)
        query, key, value = parts.permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(query, key, value, attn_mask=is_token[:, None, None])
        states = self.first_norm(states + self.gather(attended.transpose(1, 2).reshape(states.shape)))
        return self.last_norm(states + self.narrow(functional.gelu(self.widen(states))))


class Encoder(nn.Module):
    def __init__(self, published: Path) -> None:
        super().__init__()
        config = json.loads((published / "config.json").read_bytes())
        weights = load_file(published / "model.safetensors")
        self.width = width = config["hidden_size"]
        self.words, self.positions = (weights[f"embeddings.{part}_embeddings.weight"] for part in ("word", "position"))
        segments = weights["embeddings.token_type_embeddings.weight"][0].repeat(len(Segment), 1)
        segments[1:] += 0.02 * torch.randn(len(Segment) - 1, width)
        self.segments = nn.Parameter(segments)
        self.norm = _norm(weights, "embeddings")
        self.layers = nn.ModuleList(
            Layer(weights, f"encoder.layer.{number}", config["num_attention_heads"])
            for number in range(config["num_hidden_layers"])
        )

    def forward(self, rows: Sequence[Sequence[Token]]) -> Tensor:
        ids = padded([[token.id for token in row] for row in rows], -1)
        segments, is_token = padded([[token.segment for token in row] for row in rows], 0), ids >= 0
        embedded = (
            self.words[ids.clamp(min=0)]
            + self.positions[: ids.shape[1]]
            + functional.embedding(segments, self.segments)
        )
        states = self.norm(embedded).flatten(0, 1)
        for layer in self.layers:
            states = layer(states, is_token)
        return states.view(*ids.shape, -1)


def padded(rows: Sequence[Sequence[int]], filler: int) -> Tensor:
    length = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (length - len(row))] for row in rows])


def _norm(weights: dict[str, Tensor], name: str) -> nn.LayerNorm:
    norm = nn.LayerNorm(len(weights[f"{name}.LayerNorm.weight"]), eps=1e-12)
    norm.load_state_dict({part: weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias")})
    return norm
