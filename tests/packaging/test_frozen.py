"""The frozen build does all that the checkout does. `DESKHAND_FROZEN` names a ready one; otherwise it is built."""

import json
import os
import shutil
import ssl
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
import trustme
from PIL import Image, ImageDraw, ImageFont

from app.base.worker import Caps, Worker
from app.forge.client.wire import API
from tests.support import servers
from tests.support.forge_server import TeamForge
from tests.support.installation import Installation
from tests.support.model import ScriptedModel, call
from tests.support.office import documents, tables
from tests.support.pdf import OFFICE_MOVE
from tests.support.person import Person
from tests.support.plain_server import tool
from tests.support.samples import SAMPLES, needs_samples
from tests.support.slack import Slack
from tests.support.sound import TINY, save, speech
from tests.support.sway import sway_desktop, sway_windows
from tests.support.waiting import until
from tests.support.x11 import virtual_desktop

pytestmark = [pytest.mark.long, pytest.mark.timeout(1800)]
ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if ready := os.environ.get("DESKHAND_FROZEN"):
        return Path(ready)
    work = tmp_path_factory.mktemp("frozen")
    brought = ["--programs"] * bool(shutil.which("micromamba"))
    subprocess.run(
        [sys.executable, ROOT / "packaging/frozen/build.py", "--out", work, "--work", work, *brought], check=True
    )
    shutil.rmtree(work / "environment")
    return work / "deskhand"


@pytest.fixture
def install(folder, tmp_path, model):
    def made(environment=None):
        deskhand = stack.enter_context(Installation(tmp_path, environment, folder / "deskhand"))
        deskhand.environment.pop("PYTHONPATH", None)
        deskhand.configure(model=model)
        stack.callback(lambda: no_crash(deskhand))
        return deskhand

    with ExitStack() as stack:
        yield made


def no_crash(deskhand):
    assert "Traceback" not in deskhand.logs(), deskhand.logs()


def mapped(deskhand):
    return " ".join(each.path for tray in deskhand.processes("app.ui.main") for each in tray.memory_maps())


def test_the_window_does_the_main_job_and_shows_the_licences(install, model, folder):
    with virtual_desktop() as environment, Person(environment) as person:
        deskhand = install(environment)
        model.script("- The budget is 240,000 euros.")
        deskhand.run("open", deskhand.file("move.pdf", OFFICE_MOVE))
        person.see("240,000 euros")
        assert "240,000" in deskhand.run("capture", "--print").stdout
        assert {each["topic"] for each in deskhand.json("doctor") if not each["ok"]} <= {"microphone"}
        assert "libQt6" not in " ".join(each.path for each in deskhand.daemon.memory_maps())
        deskhand.kill_daemon()
        until(lambda: deskhand.json("status", status=None)["running"])
        assert deskhand.daemon.exe() == str(folder / "deskhand")
    listed = deskhand.run("licences").stdout
    assert listed.strip() == (folder / "third-party-licences.txt").read_text().strip()
    for words in ("Python 3.", "Qt 6: LGPL-3.0-only", "pydantic", "libheif", "GNU LESSER GENERAL PUBLIC LICENSE"):
        assert words in listed
    assert not [
        file for pattern in ("*readline*", "*DarkGarden*", "*gdbm*", "*eyboard*.so*") for file in folder.rglob(pattern)
    ]


def test_it_speaks_chinese(install):
    deskhand = install()
    deskhand.environment["LANG"] = "zh_CN.UTF-8"
    assert "对话" in deskhand.run("data").stdout


@pytest.mark.skipif(not Path("/usr/share/ibus/component/libpinyin.xml").exists(), reason="ibus-libpinyin is absent")
def test_chinese_is_typed_through_an_input_method(install, model):
    with virtual_desktop() as environment:
        deskhand = install(environment)
        deskhand.environment |= {"QT_IM_MODULE": "ibus", "XDG_CACHE_HOME": str(deskhand.person)}
        person = Person(deskhand.environment)
        person.run("sh", "-c", "ibus-daemon --daemonize --panel=disable >/dev/null 2>&1")  # it ends with `deskhand`
        until(lambda: "libpinyin" in person.run("sh", "-c", "ibus engine libpinyin; ibus engine"))
        deskhand.run()
        person.see("How can I help?")
        person.run("xdotool", "type", "--delay", 300, "nihao \r")
        until(lambda: model.requests)
        assert "你好" in model.shown()


def test_the_window_opens_on_wayland(install):
    with sway_desktop() as environment:
        deskhand = install(environment)
        deskhand.run()
        until(lambda: [each for each in sway_windows(environment) if each["name"] == "Deskhand"])
        assert "libxdg-shell" in mapped(deskhand)


@needs_samples
def test_each_sample_reads_as_it_does_in_the_checkout(install, tmp_path):
    deskhand = install()
    for name, facts in json.loads((SAMPLES / "documents/expected.json").read_text()).items():
        done = deskhand.run("extract", SAMPLES / "documents" / name, status=None)
        read = "".join((done.stdout + done.stderr).split())
        wanted = ["password"] if name.startswith("password") else facts["must_contain"]
        assert all("".join(words.split()) in read for words in wanted), (name, read[:500])
    for name, facts in list(json.loads((SAMPLES / "calendars/expected.json").read_text()).items())[:3]:
        start, end, zone = facts["range"].values()
        listed = deskhand.json(
            "calendar", "list", "--from", start, "--to", end, "--zone", zone, "--file", SAMPLES / "calendars" / name
        )
        assert len(listed) == len(facts["occurrences"])


def test_pictures_of_each_library_are_read(install):
    deskhand, picture = install(), Image.new("RGB", (700, 100), "white")
    ImageDraw.Draw(picture).text((20, 20), "Invoice 2291 is due", "black", ImageFont.load_default(48))
    for suffix in ("png", "jpg", "webp", "avif", "tiff", "jp2"):
        picture.save(deskhand.files / f"scan.{suffix}")
        assert "Invoice 2291" in deskhand.run("extract", f"scan.{suffix}").stdout


@pytest.mark.parametrize("scene", [documents.slides_and_brief, documents.contract, tables.expenses])
def test_office_files_are_made_and_edited(install, model, scene):
    deskhand = install()
    with scene(deskhand) as it:
        model.script(*it.script)
        folders = [each for each in it.attachments if each.is_dir()]
        it.check(deskhand.ask(it.text, it.attachments, folder=str(folders[0])))


def test_a_pdf_is_made_and_a_project_is_searched(install, model):
    deskhand = install()
    project = deskhand.files / "Office"
    deskhand.run("project", "create", "Office", project)
    model.script(
        call("create_document", path="lease.pdf", content="# Lease\nThe deposit is 9,000 euros. 押金"), "Made."
    )
    assert deskhand.ask(folder=str(deskhand.files)).state == "done"
    shutil.move(deskhand.files / "lease.pdf", project)
    deskhand.run("project", "save", project, "-m", "The lease")
    (found,) = deskhand.json("project", "search", project, "deposits")
    assert found["path"] == "lease.pdf" and "押金" in found["excerpt"]


def test_commands_run_in_the_sandbox_and_outside_it_without_the_builds_libraries(install, model, folder):
    deskhand = install()
    model.script(call("run_command", command="echo $((6 * 7)); ls /root /home; env"), "Ran.")
    deskhand.run("ask", "Run it", "--folder", deskhand.files, "--allow", "run_command")
    assert "42" in model.results[-1] and "_internal" not in model.results[-1]
    outside = [folder / "deskhand", "-P", "-m", "app.desktop.keeper", "env"]
    with subprocess.Popen(outside, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as keeper:
        variables = keeper.stdout.read()
    assert "PATH=" in variables and "_internal" not in variables and "_PYI" not in variables


def test_keys_tls_and_connectors_work(install, keyring_environment, tmp_path, serve, folder):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    deskhand, model, notes = install(keyring_environment), ScriptedModel(context), serve(tool("read", reads=True))
    deskhand.environment["SSL_CERT_FILE"] = str(tmp_path / "authority.pem")
    deskhand.configure(notes.settings("notes"), model)
    deskhand.run("model", "key", "office", input="sk-secret\n")
    with Slack() as slack:
        slack.connect(deskhand)
        model.script(call("slack__list_channels"), call("notes__read"), "Both answer.")
        assert deskhand.json("ask", "Look", "--allow", "notes__read")["answer"] == "Both answer."
    model.close()
    assert model.keys[-1] == "Bearer sk-secret" and "general" in model.shown()
    assert len(notes.calls) == 1
    for name in ("deskhand-slack", "deskhand-wecom"):
        (tmp_path / name).symlink_to(folder / "deskhand")
        assert f"usage: {name}" in subprocess.run([tmp_path / name, "--help"], capture_output=True, text=True).stdout


def test_a_teams_server_is_served(folder, tmp_path, issuer):
    with TeamForge(tmp_path, issuer) as site:
        options = ["--url", site.url, "--issuer", issuer, "--folder", tmp_path / "data"]
        replica = site.replica(command=[folder / "deskhand", "forge", "serve", *options]).ready()
        with httpx.Client(base_url=site.url + API, headers={"authorization": f"Bearer {site.token('ada')}"}) as http:
            made = http.post("/projects", json={"name": "Budget"}, timeout=60).json()
            assert http.get("/projects").json() == [made]
        assert replica.stop() == 0


def test_the_converter_of_models_has_its_libraries(folder, tmp_path):
    (tmp_path / "scratch").mkdir()
    converter = [folder / "deskhand", "-P", "-m", "app.models.builtin.convert"]
    started = subprocess.run(converter, input=b"", capture_output=True, env={"DESKHAND_SCRATCH": tmp_path / "scratch"})
    assert (started.returncode, started.stderr) == (0, b"")


@pytest.mark.builtin
def test_speech_is_transcribed(install, model):
    deskhand = install()
    deskhand.configure(TINY, model)
    file = save(deskhand.files / "meeting.m4a", speech("Please send the quarterly report to the finance team."))
    assert "finance team" in deskhand.run("extract", file, seconds=1500).stdout.lower()


@pytest.mark.builtin
@pytest.mark.alone
@pytest.mark.anyio
async def test_the_built_in_models_worker_loads_a_model_and_gives_tokens(folder, monkeypatch):
    """With the small model of the servers' tests, as the real one takes minutes to fetch."""
    request = {"path": str(servers.weights()), "template": "", "window": 512}
    monkeypatch.setattr(sys, "executable", str(folder / "deskhand"))
    worker = Worker("app.models.builtin.server", "The model", lambda: Caps(600, 4000, 60, "model"))
    try:
        server = await worker.call(request)
        headers, way = {"authorization": f"Bearer {server['key']}"}, httpx.AsyncHTTPTransport(uds=server["socket"])
        async with httpx.AsyncClient(base_url=server["address"], transport=way, headers=headers, timeout=600) as http:
            asked = {"prompt": "The capital of France is", "n_predict": 4, "temperature": 0}
            assert "Paris" in (await http.post("/completion", json=asked)).json()["content"]
    finally:
        await worker.close()
