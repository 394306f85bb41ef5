"""The child that turns a publisher's safetensors into a quantised GGUF file, a few rows at a time."""

import json
import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  # teaches numpy the type bfloat16
import numpy as np
from gguf import GGMLQuantizationType as Precision
from numpy.typing import NDArray
from safetensors import safe_open

from app.base.serve import Report, serve
from app.models.builtin.disk import disk_problems

ARCHITECTURES = {"llama": gguf.MODEL_ARCH.LLAMA, "smollm3": gguf.MODEL_ARCH.SMOLLM3, "granite": gguf.MODEL_ARCH.GRANITE}
WEIGHTS_AT_ONCE = 2**18  # fits the processor's cache, which makes quantising quicker too


@dataclass(frozen=True)
class Tensor:
    file: Path
    source: str
    name: str
    shape: tuple[int, ...]
    precision: Precision


def convert(source: Path, target: Path, pre_tokenizer: str, precision: str, on_share: Callable[[float], None]) -> None:
    config = json.loads((source / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, config["model_type"])
    _describe_network(writer, config)
    _describe_tokenizer(writer, source, config, pre_tokenizer)
    tensors = _list_tensors(source, config, Precision[precision])
    for tensor in tensors:
        size = math.prod(gguf.quant_shape_to_byte_shape(tensor.shape, tensor.precision))
        writer.add_tensor_info(tensor.name, tensor.shape, np.dtype(np.float32), size, tensor.precision)
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        done, total = 0, sum(math.prod(tensor.shape) for tensor in tensors)
        for tensor in tensors:
            writer.write_tensor_data(_quantise(tensor, config))
            done += math.prod(tensor.shape)
            on_share(done / total)
    finally:
        writer.close()
    with target.open("r+b") as file:
        os.fsync(file.fileno())


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    if config["model_type"] == "granite":
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def _describe_tokenizer(writer: gguf.GGUFWriter, source: Path, config: dict[str, Any], pre_tokenizer: str) -> None:
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    tokens = {number: (text, gguf.TokenType.NORMAL) for text, number in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]] = added["content"], kind
    ordered = [tokens.get(number, (f"[PAD{number}]", gguf.TokenType.UNUSED)) for number in range(config["vocab_size"])]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(pre_tokenizer)
    writer.add_token_list([text for text, _ in ordered])
    writer.add_token_types([kind for _, kind in ordered])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)  # the chat template writes every marker itself


def _list_tensors(source: Path, config: dict[str, Any], usual: Precision) -> list[Tensor]:
    names = gguf.get_tensor_name_map(ARCHITECTURES[config["model_type"]], config["num_hidden_layers"])
    tensors = []
    for file in sorted(source.glob("*.safetensors")):
        with safe_open(file, "numpy") as weights:
            for key in weights.offset_keys():
                name = names.get_name(key, try_suffixes=(".weight",))
                assert name, f"{key} has no place in this architecture"
                shape = tuple(weights.get_slice(key).get_shape())
                tensors.append(Tensor(file, key, name, shape, _precision(name, shape, usual)))
    return tensors


def _precision(name: str, shape: tuple[int, ...], usual: Precision) -> Precision:
    if len(shape) == 1:
        return Precision.F32
    if name.endswith(("token_embd.weight", "attn_k.weight", "attn_v.weight")) or name == "output.weight":
        return Precision.Q8_0  # rounding hurts most here, and these take little of the reading time
    return usual


def _quantise(tensor: Tensor, config: dict[str, Any]) -> NDArray[Any]:
    # Opened for each tensor, because the pages of a mapped file count as our memory until it is closed.
    with safe_open(tensor.file, "numpy") as weights:
        rows = weights.get_slice(tensor.source)
        if tensor.precision == Precision.F32:
            return np.asarray(rows[:], np.float32)
        packed = np.empty(gguf.quant_shape_to_byte_shape(tensor.shape, tensor.precision), np.uint8)
        step = max(1, WEIGHTS_AT_ONCE // tensor.shape[1])
        for start in range(0, len(packed), step):
            end = min(start + step, len(packed))
            packed[start:end] = gguf.quantize(rows[start:end].astype(np.float32), tensor.precision)
    if tensor.name.endswith("attn_q.weight"):
        return _interleave(packed, config["num_attention_heads"])
    if tensor.name.endswith("attn_k.weight"):
        return _interleave(packed, config["num_key_value_heads"])
    return packed


def _interleave(rows: NDArray[Any], heads: int) -> NDArray[Any]:
    """The publisher rotates the two halves of a head against each other; llama.cpp rotates neighbouring rows."""
    return rows.reshape(heads, 2, -1, rows.shape[1]).swapaxes(1, 2).reshape(rows.shape)


def _handle(request: dict[str, str], report: Report) -> None:
    target = Path(request["target"])
    with disk_problems(target.parent):
        convert(Path(request["source"]), target, request["pre_tokenizer"], request["precision"], report)


if __name__ == "__main__":
    serve(_handle)
