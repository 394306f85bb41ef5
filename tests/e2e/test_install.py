"""What is shipped, installed away from the checkout. The repository's URL gives the last commit."""

import shutil
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from tests.support.installation import Installation
from tests.support.pdf import OFFICE_MOVE
from tests.support.person import Person
from tests.support.x11 import virtual_desktop

ROOT = Path(__file__).parents[2]


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", "--system-certs", *arguments], check=True)


@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    ("source", "window"),
    [("wheel", True), ("repository", False), pytest.param("repository", True, marks=pytest.mark.long)],
)
def test_an_installed_copy_does_the_main_job(source, window, tmp_path, model):
    if source == "wheel":
        uv("build", "--wheel", "--out-dir", tmp_path, ROOT)
    elif not (ROOT / ".git").exists():
        pytest.skip("this copy is no repository")
    programs = tmp_path / "environment" / "bin"
    uv("venv", "--python", sys.executable, programs.parent)
    package = next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}")
    uv("pip", "install", "--python", programs / "python", "-c", ROOT / "packaging/requirements-app.txt", package)
    with (
        virtual_desktop() if window else nullcontext() as environment,
        Installation(tmp_path, environment, programs / "deskhand") as deskhand,
        Person(deskhand.environment) as person,
    ):
        deskhand.configure(model=model)
        model.script("- The budget is 240,000 euros.")
        assert "240,000 euros. [page 2]" in deskhand.run("summarize", deskhand.file("move.pdf", OFFICE_MOVE)).stdout
        assert "builtin" in deskhand.run("model", "list").stdout
        if window:
            deskhand.run()
            person.see("How can I help?")
            assert "cites its pages" in deskhand.run("capture", "--print").stdout
        assert deskhand.daemon.cmdline()[0].startswith(str(programs))
    shutil.rmtree(programs.parent)
