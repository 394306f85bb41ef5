"""The real llama.cpp in the real child, on a tiny model."""

import asyncio
import re
from contextlib import asynccontextmanager

import psutil
import pytest

from app.base.problem import Problem
from app.models.builtin import processor
from app.models.builtin.catalogue import read_catalogue
from app.models.builtin.repetition import Repeating, Transcript
from app.models.model import Prompt
from app.protocol.messages import Message
from tests.models.builtin import tiny
from tests.support.waiting import until

pytestmark = pytest.mark.anyio
CONVERTED = [entry for entry in read_catalogue() if entry.conversion]


@asynccontextmanager
async def closing(builtin):
    try:
        yield builtin
    finally:
        await builtin.close()


@pytest.fixture
async def builtin(hub, tmp_path):
    tiny.publish(hub, CONVERTED[0])
    async with closing(hub.builtin(tmp_path)) as model:
        yield model


def nothing(*_):
    pass


def asking(text, max_tokens=5):
    return Prompt([Message(role="user", text=text)], max_tokens=max_tokens)


def children():
    return [
        child
        for child in psutil.process_iter(["ppid", "cmdline"])
        if child.info["ppid"] == psutil.Process().pid and "app.models.builtin.server" in (child.info["cmdline"] or [])
    ]


async def length(builtin, prompt):
    """Of a prompt that is too long, in tokens. The tiny model has one for each character."""
    with pytest.raises(Problem, match=r"too long for the built-in model.*takes 512") as raised:
        await builtin.reply(prompt, nothing, nothing)
    return int(re.search(r"([\d,]+) tokens", str(raised.value))[1].replace(",", ""))


async def test_a_first_reply_downloads_loads_and_streams_with_no_port_and_no_log(builtin, capfd):
    texts, shown = [], []
    reply = await builtin.reply(asking("private " * 40), texts.append, lambda *progress: shown.append(progress))
    assert (reply.role, reply.model, reply.cut) == ("assistant", "Tiny", True)
    assert reply.text and reply.text == "".join(texts)
    assert ("Loading the built-in model", None) in shown
    assert any(words == "Reading" and 0 < share < 1 for words, share in shown)
    [child] = children()
    assert child.net_connections("inet") == []
    await length(builtin, asking("private " * 100))
    assert capfd.readouterr().err == ""


async def test_the_beginning_that_two_prompts_share_is_read_once(builtin):
    await builtin.reply(asking("x" * 400 + "one"), nothing, nothing)
    shares = []
    await builtin.reply(asking("x" * 400 + "two"), nothing, lambda words, share: shares.append(share))
    assert min(shares) > 0.9


async def test_stop_ends_the_reply_and_keeps_the_model_loaded(builtin):
    task = asyncio.create_task(builtin.reply(asking("x", max_tokens=400), lambda text: task.cancel(), nothing))
    await asyncio.wait([task])
    assert task.cancelled()
    [child] = children()
    assert (await builtin.reply(asking("y"), nothing, nothing)).text
    assert children() == [child]


async def test_a_marker_in_a_document_stays_text(builtin):
    marker = "<|end_of_text|>"
    assert await length(builtin, asking("x" * 600 + marker)) >= await length(builtin, asking("x" * 600)) + len(marker)


@pytest.mark.parametrize("entry", CONVERTED, ids=lambda entry: entry.name)
async def test_each_template_shows_every_message(hub, tmp_path, entry):
    def history(more):
        roles = ("system", "user", "assistant", "user")
        return Prompt([Message(role=role, text="x" * (200 + more)) for role in roles])

    tiny.publish(hub, entry)
    async with closing(hub.builtin(tmp_path)) as builtin:
        assert await length(builtin, history(1)) == await length(builtin, history(0)) + 4


@pytest.mark.peer_fault(13)
async def test_the_child_exits_when_idle_and_comes_back(hub, tmp_path):
    tiny.publish(hub, CONVERTED[0])
    async with closing(hub.builtin(tmp_path, idle_seconds=0.1)) as builtin:
        await builtin.reply(asking("x"), nothing, nothing)
        await asyncio.to_thread(until, lambda: not children())
        assert (await builtin.reply(asking("x"), nothing, nothing)).text


async def test_a_child_past_its_memory_is_ended_and_says_why(builtin, hub, tmp_path):
    await builtin.prepare(nothing)
    async with closing(hub.builtin(tmp_path, limits={"model_memory_mb": 1})) as capped:
        with pytest.raises(Problem, match="The built-in model needed more than 1 MB"):
            await capped.reply(asking("x"), nothing, nothing)


async def test_a_damaged_model_file_is_named(builtin, tmp_path):
    await builtin.prepare(nothing)
    next(tmp_path.glob("*/*.gguf")).write_bytes(b"damaged")
    with pytest.raises(Problem, match=r"could not be loaded.*Tiny-abc\.gguf"):
        await builtin.reply(asking("x"), nothing, nothing)


@pytest.mark.parametrize("passage", ["=", "and so on ", "- The budget was approved. [page 2]\n" * 3 + "Also:\n"])
def test_a_reply_that_goes_round_in_circles_is_ended(passage):
    transcript = Transcript(nothing)
    with pytest.raises(Repeating):
        for character in "It begins well. " + passage * (1000 // len(passage)):
            transcript.add(character)


def test_a_long_table_is_no_circle():
    table, shown = "".join(f"| Item {n} | 0 | 0 | none |\n" for n in range(200)), []
    transcript = Transcript(shown.append)
    for character in table:
        transcript.add(character)
    assert "".join(shown) == table


def test_threads_follow_the_quota_of_a_container(tmp_path):
    (tmp_path / "cpu.max").write_text("50000 100000\n")
    assert processor.usable_cores(tmp_path / "cpu.max") == 1


def test_a_processor_without_avx2_is_told_so(monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "AMD64")
    monkeypatch.setattr("numpy._core._multiarray_umath.__cpu_features__", {"AVX2": False})
    with pytest.raises(Problem, match="needs a processor with AVX2"):
        processor.require_avx2()
