import gguf
import numpy as np
import pytest

from app.base.problem import Problem
from app.models.builtin.catalogue import read_catalogue
from tests.models.builtin import tiny

pytestmark = pytest.mark.anyio
ENTRY = next(entry for entry in read_catalogue() if entry.conversion)


async def test_weights_and_tokens_survive_conversion_and_the_sources_are_removed(hub, tmp_path):
    weights, shown = tiny.publish(hub, ENTRY), []
    await hub.builtin(tmp_path).prepare(lambda *progress: shown.append(progress))
    assert shown[-1] == ("Preparing Tiny for this computer", 1)
    assert sorted(path.name for path in tmp_path.glob("*/*")) == ["Tiny-abc.gguf", "Tiny-abc.txt", "lock"]

    model = gguf.GGUFReader(next(tmp_path.glob("*/*.gguf")))
    found = {tensor.name: gguf.dequantize(tensor.data, tensor.tensor_type) for tensor in model.tensors}
    source = {name.split(".")[-2]: tensor.astype(np.float32) for name, tensor in weights.items()}
    assert len(found) == len(weights)
    assert np.array_equal(found["output_norm.weight"], source["norm"])
    assert np.allclose(found["token_embd.weight"], source["embed_tokens"], atol=0.03)
    assert np.allclose(found["blk.0.ffn_up.weight"], source["up_proj"], atol=0.5)
    # A head has 16 rows, whose halves now alternate.
    assert np.allclose(found["blk.0.attn_q.weight"][[0, 1, 2, 3, 17]], source["q_proj"][[0, 8, 1, 9, 24]], atol=0.5)
    assert np.allclose(found["blk.0.attn_k.weight"][[0, 1, 2, 3, 17]], source["k_proj"][[0, 8, 1, 9, 24]], atol=0.03)

    tokens, kinds = (model.fields[f"tokenizer.ggml.{key}"].contents() for key in ("tokens", "token_type"))
    assert len(tokens) == len(source["embed_tokens"])
    assert (kinds[tokens.index("a")], kinds[tokens.index("<|im_end|>")]) == (
        gguf.TokenType.NORMAL,
        gguf.TokenType.CONTROL,
    )


async def test_a_conversion_that_is_ended_leaves_no_model_and_needs_no_second_download(hub, tmp_path):
    tiny.publish(hub, ENTRY)
    builtin = hub.builtin(tmp_path, limits={"model_memory_mb": 1})
    with pytest.raises(Problem, match=r"limits\.model_memory_mb"):
        await builtin.prepare(lambda *_: None)
    assert not builtin.state().ready
    hub.starts.clear()
    await hub.builtin(tmp_path).prepare(lambda *_: None)
    assert builtin.state().ready and hub.starts == []
