"""A model with random weights, as a publisher would ship it. It converts and runs in a moment, and talks nonsense."""

import json
import string

import ml_dtypes
import numpy as np
from safetensors.numpy import save

WIDTH, HEADS, KEY_HEADS = 64, 4, 2


def weights(vocabulary):
    shapes = {"embed_tokens": (vocabulary, WIDTH), "norm": (WIDTH,)}
    layer = {f"mlp.{part}_proj": (WIDTH, WIDTH) for part in ("gate", "up", "down")}
    layer |= {f"self_attn.{part}_proj": (WIDTH, WIDTH) for part in "qo"}
    layer |= {f"self_attn.{part}_proj": (WIDTH // HEADS * KEY_HEADS, WIDTH) for part in "kv"}
    layer |= {"input_layernorm": (WIDTH,), "post_attention_layernorm": (WIDTH,)}
    shapes |= {f"layers.0.{name}": shape for name, shape in layer.items()}
    numbers = np.random.default_rng(1)
    return {
        f"model.{name}.weight": numbers.normal(size=shape).astype(ml_dtypes.bfloat16) for name, shape in shapes.items()
    }


def publish(hub, entry, name="Tiny", window=512):
    """Takes its template and markers from a real entry. Gives its weights."""
    letters = [*string.ascii_letters, *string.digits, *string.punctuation, "Ġ", "Ċ", "ab"]
    special = ["<|end_of_text|>", "<|start_of_role|>", "<|end_of_role|>", "<|tool_call|>", "<|im_start|>", "<|im_end|>"]
    tokenizer = {
        "model": {"vocab": {text: number for number, text in enumerate(letters)}, "merges": [["a", "b"]]},
        "added_tokens": [{"id": len(letters) + n, "content": text, "special": True} for n, text in enumerate(special)],
    }
    config = {
        "model_type": "llama",
        "vocab_size": len(letters) + len(special) + 2,
        "max_position_embeddings": window,
        "hidden_size": WIDTH,
        "intermediate_size": WIDTH,
        "num_hidden_layers": 1,
        "num_attention_heads": HEADS,
        "num_key_value_heads": KEY_HEADS,
        "rope_theta": 10000,
        "rms_norm_eps": 1e-5,
        "bos_token_id": len(letters),
        "eos_token_id": len(letters),
    }
    tensors = weights(config["vocab_size"])
    items = list(tensors.items())
    files = {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "one.safetensors": save(dict(items[:4])),
        "two.safetensors": save(dict(items[4:])),
    }
    conversion = entry.conversion.model_copy(update={"size": 100_000})
    hub.publish(name, files, window=window, conversion=conversion, template=entry.template, markers=entry.markers)
    return tensors
