"""Turn a published BERT checkpoint into an int8 CTranslate2 model, without torch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import TransformerEncoderModelSpec, TransformerEncoderSpec, common_spec
from safetensors.numpy import load_file
from tqdm import tqdm

MODEL_FILES = ("config.json", "model.safetensors")


def convert(source: Path, target: Path, tokenizer: str, tuned: Path | None = None) -> None:
    """`tuned` holds differences from the published weights, as training/encoder.py names them."""
    with tqdm(desc=f"Converting {target.stem}", total=3, unit="step") as progress:
        config = json.loads((source / "config.json").read_bytes())
        spec = _describe(config, load_file(source / "model.safetensors"), has_segments=bool(tuned))
        if tuned:
            _tune(spec.encoder, {name: array.astype(np.float32) for name, array in load_file(tuned).items()})
        progress.update()
        spec.validate()
        # The check wants a whole vocabulary, which would take 45 MB when loaded. The encoder is only given token ids.
        spec.register_vocabulary([spec.config.unk_token])
        spec.optimize(quantization="int8")
        progress.update()
        target.mkdir()
        spec.save(str(target))
        shutil.copyfile(source / tokenizer, target / tokenizer)
        progress.update()


def _describe(
    config: dict[str, Any], weights: dict[str, np.ndarray], *, has_segments: bool
) -> TransformerEncoderModelSpec:
    def linear(layer: Any, *names: str) -> None:
        layer.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        layer.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def norm(layer: Any, name: str) -> None:
        layer.gamma, layer.beta = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]

    encoder = TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2 if has_segments else 1,
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    positions = weights["embeddings.position_embeddings.weight"]
    # Without segments every token is of the first type, so that type's embedding can ride on the positions.
    first_type = 0 if has_segments else weights["embeddings.token_type_embeddings.weight"][0]
    encoder.position_encodings.encodings = positions + first_type
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        at = f"encoder.layer.{number}"
        linear(layer.self_attention.linear[0], *(f"{at}.attention.self.{part}" for part in ("query", "key", "value")))
        linear(layer.self_attention.linear[1], f"{at}.attention.output.dense")
        norm(layer.self_attention.layer_norm, f"{at}.attention.output")
        linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{at}.output.dense")
        norm(layer.ffn.layer_norm, f"{at}.output")

    spec = TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    spec.register_vocabulary([str(token) for token in range(config["vocab_size"])])
    spec.config.unk_token = "0"
    return spec


def _tune(encoder: TransformerEncoderSpec, tuned: dict[str, np.ndarray]) -> None:
    def linear(layer: Any, name: str) -> None:
        layer.weight, layer.bias = layer.weight + tuned[f"{name}.up"] @ tuned[f"{name}.down"], tuned[f"{name}.bias"]

    def norm(layer: Any, name: str) -> None:
        layer.gamma, layer.beta = tuned[f"{name}.weight"], tuned[f"{name}.bias"]

    encoder.embeddings[1].weight = tuned["segments"]
    norm(encoder.layernorm_embedding, "norm")
    for number, layer in enumerate(encoder.layer):
        linear(layer.self_attention.linear[0], f"layers.{number}.attend")
        linear(layer.self_attention.linear[1], f"layers.{number}.gather")
        norm(layer.self_attention.layer_norm, f"layers.{number}.first_norm")
        linear(layer.ffn.linear_0, f"layers.{number}.widen")
        linear(layer.ffn.linear_1, f"layers.{number}.narrow")
        norm(layer.ffn.layer_norm, f"layers.{number}.last_norm")
