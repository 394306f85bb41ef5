import asyncio
import errno
import random
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from app.base.problem import Problem
from app.models.builtin.catalogue import read_catalogue
from app.models.builtin.hub import BLOCK
from app.models.builtin.model import BuiltinState
from tests.models.builtin.hub import running_hub
from tests.support.waiting import until

pytestmark = pytest.mark.anyio
WEIGHTS = random.Random(1).randbytes(3 * BLOCK)


@pytest.fixture(autouse=True)
def two_models(hub):
    hub.publish("Best", {"best.gguf": WEIGHTS}, window=1024)
    hub.publish("Second", {"second.gguf": b"second"})


def quiet(words, share):
    pass


def models(folder):
    return [path.read_bytes() for path in folder.glob("*/*.gguf")]


def kept(folder):
    return sum(path.stat().st_size for path in folder.rglob("*.part"))


async def test_the_first_model_is_downloaded_once_with_progress(hub, tmp_path):
    builtin, shown = hub.builtin(tmp_path), []
    assert (builtin.state(), builtin.window) == (BuiltinState("Best", False, len(WEIGHTS), ""), 512)
    await builtin.prepare(lambda *progress: shown.append(progress))
    await builtin.prepare(quiet)
    shares = [share for words, share in shown if words.startswith("Downloading Best")]
    assert shares == sorted(shares) and shares[-1] == 1 and 2 < len(shares) <= 101
    assert (builtin.state().ready, builtin.window, hub.starts) == (True, 1024, [0])
    assert models(tmp_path) == [WEIGHTS]
    assert not list(tmp_path.rglob("*.download"))


@pytest.mark.parametrize("status", [401, 403, 404])
async def test_a_refusal_moves_on_to_the_next_model_and_is_remembered_as_the_reason(hub, tmp_path, status):
    hub.statuses["Best"], shown = status, []
    await hub.builtin(tmp_path).prepare(lambda words, share: shown.append(words))
    state = hub.builtin(tmp_path).state()
    assert (state.name, state.ready) == ("Second", True)
    assert f"refused Best (HTTP {status})" in state.reason and state.reason in shown


async def test_a_model_with_one_refused_file_costs_no_download(hub, tmp_path):
    hub.entries.clear()
    hub.publish("Halved", {"one": WEIGHTS, "two": b"2"})
    del hub.files["/Halved/resolve/abc/two"]
    with pytest.raises(Problem, match=r"refused Halved \(HTTP 404\).*builtin.mirror"):
        await hub.builtin(tmp_path).prepare(quiet)
    assert hub.starts == []


@pytest.mark.parametrize("status", [429, 503])
async def test_a_fault_of_the_hub_does_not_settle_for_a_worse_model(hub, tmp_path, status):
    hub.statuses["Best"] = status
    with pytest.raises(Problem, match=f"HTTP {status}"):
        await hub.builtin(tmp_path).prepare(quiet)
    assert models(tmp_path) == []


async def test_an_unreachable_hub_is_named_without_its_password(hub, tmp_path):
    with running_hub() as gone:
        mirror = gone.address.replace("//", "//me:secret@")
    with pytest.raises(Problem, match=r"127\.0\.0\.1:\d+ cannot be reached") as raised:
        await hub.builtin(tmp_path, mirror=mirror).prepare(quiet)
    assert "secret" not in str(raised.value)


async def test_a_pinned_model_is_the_only_one_tried(hub, tmp_path):
    await hub.builtin(tmp_path, model="second").prepare(quiet)
    assert models(tmp_path) == [b"second"]
    hub.statuses["Best"] = 403
    with pytest.raises(Problem, match=r"Remove the setting builtin\.model"):
        await hub.builtin(tmp_path, model="Best").prepare(quiet)


async def test_a_misspelt_model_is_told_with_the_choices_and_still_has_a_state(hub, tmp_path):
    builtin = hub.builtin(tmp_path, model="Third")
    assert not builtin.state().ready and builtin.window == 512
    with pytest.raises(Problem, match="choose from Best, Second"):
        await builtin.prepare(quiet)


async def test_the_environment_names_the_hub_and_the_proxy(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", "http://hub.invalid/")
    monkeypatch.setenv("http_proxy", hub.address)
    await hub.builtin(tmp_path, mirror=None).prepare(quiet)
    assert models(tmp_path) == [WEIGHTS]


async def test_a_broken_connection_is_taken_up_where_it_broke(hub, tmp_path):
    hub.lengths = [1000, 5000]
    await hub.builtin(tmp_path).prepare(quiet)
    assert (hub.starts, models(tmp_path)) == ([0, 1000, 6000], [WEIGHTS])


@pytest.mark.parametrize("ranges", [True, False])
async def test_a_download_that_gets_no_further_fails_and_goes_on_next_time(hub, tmp_path, ranges):
    hub.lengths = [1000, 0]
    with pytest.raises(Problem, match="broke off"):
        await hub.builtin(tmp_path).prepare(quiet)
    assert (kept(tmp_path), hub.builtin(tmp_path).state().ready) == (1000, False)
    hub.ranges = ranges
    await hub.builtin(tmp_path).prepare(quiet)
    assert (hub.starts[-1], models(tmp_path)) == (1000, [WEIGHTS])


async def test_a_cancelled_download_is_resumed(hub, tmp_path):
    hub.go_on.clear()
    builtin = hub.builtin(tmp_path)
    task = asyncio.create_task(builtin.prepare(quiet))
    await asyncio.to_thread(until, lambda: kept(tmp_path) >= BLOCK)
    task.cancel()
    await asyncio.wait([task])
    hub.go_on.set()
    await builtin.prepare(quiet)
    assert hub.starts[1] >= BLOCK and models(tmp_path) == [WEIGHTS]


async def test_two_installations_share_one_download(hub, tmp_path):
    hub.go_on.clear()

    def on_progress(words, share):
        if words.startswith("Waiting"):
            hub.go_on.set()

    await asyncio.gather(*(hub.builtin(tmp_path).prepare(on_progress) for _ in range(2)))
    assert (hub.starts, models(tmp_path)) == ([0], [WEIGHTS])


@pytest.mark.parametrize("served", [WEIGHTS[::-1], WEIGHTS * 2], ids=["changed", "longer"])
async def test_a_file_that_is_not_the_published_one_is_removed(hub, tmp_path, served):
    hub.files["/Best/resolve/abc/best.gguf"] = served
    with pytest.raises(Problem, match="not the one that was published"):
        await hub.builtin(tmp_path).prepare(quiet)
    assert (models(tmp_path), kept(tmp_path)) == ([], 0)


async def test_a_sign_in_page_of_the_network_does_not_replace_what_was_downloaded(hub, tmp_path):
    hub.lengths = [1000, 0]
    with pytest.raises(Problem):
        await hub.builtin(tmp_path).prepare(quiet)
    hub.ranges, hub.content_type = False, "text/html; charset=utf-8"
    with pytest.raises(Problem, match="Sign in to your network"):
        await hub.builtin(tmp_path).prepare(quiet)
    assert kept(tmp_path) == 1000


async def test_too_little_room_is_said_before_the_download(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=100_000_000))
    with pytest.raises(Problem, match=r"needs 0\.2 GB of free space .* has 0\.1 GB"):
        await hub.builtin(tmp_path).prepare(quiet)
    assert hub.starts == []


async def test_a_disk_that_fills_meanwhile_is_said_and_nothing_is_lost(hub, tmp_path, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(Problem, match="is full"):
        patch.setattr("os.fsync", full)
        await hub.builtin(tmp_path).prepare(quiet)
    await hub.builtin(tmp_path).prepare(quiet)
    assert (hub.starts, models(tmp_path)) == ([0], [WEIGHTS])


def test_every_entry_of_the_catalogue_is_pinned_and_has_its_template():
    for entry in read_catalogue():
        assert len(entry.revision) == 40 and {len(file.sha256) for file in entry.files} == {64}
        assert entry.template_path.is_file() if entry.conversion else len(entry.files) == 1


def test_the_daemon_loads_no_heavy_library_for_the_built_in_model():
    code = "import sys, app.models.builtin.model; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "gguf", "xllamacpp", "httpx"} & set(loaded)
