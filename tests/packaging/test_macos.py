"""The recipe around a stand-in for the app. Apple's tools are stand-ins too, which note how they were called."""

import os
import plistlib
import shlex
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from macos import build, bundle

from app.desktop.autostart import macos as autostart

TOOL = """#!/bin/bash
printf '%q ' "${0##*/}" "$@" >>"$NOTES/calls"; echo >>"$NOTES/calls"
[[ $1 != --root && $1 != --distribution ]] || cp -a "$2" "$NOTES/"
"""
LIBRARY = "Contents/Frameworks/QtCore.framework/Versions/A/QtCore"
GIT = "Contents/Resources/programs/git/bin/git"


@pytest.fixture
def calls(tmp_path, monkeypatch):
    app = tmp_path / "Deskhand.app"
    for name in ("Contents/MacOS/deskhand", LIBRARY, GIT, "Contents/Resources/programs/tesseract/bin/tesseract"):
        (app / name).parent.mkdir(parents=True)
        (app / name).write_bytes(build.MACH_O[0])
    (app / "Contents/Info.plist").write_bytes(plistlib.dumps(bundle.facts("1.2.3")))
    (bundle.complete(app) / "third-party-licences.txt").touch()
    for name in ("codesign", "pkgbuild", "productbuild", "xcrun", "spctl"):
        (tmp_path / name).write_text(TOOL)
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("NOTES", str(tmp_path))
    assert build.build(app, tmp_path, "Example (AB12)", "notary").name == "Deskhand-1.2.3-arm64.pkg"
    return [shlex.split(line) for line in (tmp_path / "calls").read_text().splitlines()]


def test_all_code_is_signed_from_the_inside_out_before_it_is_packed_and_notarised(calls, tmp_path):
    signing = [call for call in calls if call[:2] == ["codesign", "--force"]]
    signed = [call[-1].partition("Deskhand.app")[2].lstrip("/") for call in signing]
    assert {GIT, LIBRARY} < set(signed) and signed[-2:] == ["Contents/Frameworks/QtCore.framework", ""]
    assert all({"runtime", "--timestamp", "Developer ID Application: Example (AB12)"} < set(call) for call in signing)
    assert plistlib.loads(Path(signing[-1][-2]).read_bytes())["com.apple.security.device.audio-input"]
    assert [call[0] for call in calls[-5:]] == ["pkgbuild", "productbuild", "xcrun", "xcrun", "spctl"]
    distribution = ElementTree.parse(tmp_path / "distribution.xml")
    assert distribution.find("pkg-ref").attrib == {"id": bundle.IDENTIFIER, "version": "1.2.3"}


def test_what_is_installed_fits_together_and_the_uninstaller_names_it_all(calls, tmp_path):
    root = tmp_path / "root"
    agent = plistlib.loads((root / autostart.INSTALLERS["deskhand"].relative_to("/")).read_bytes())
    program, *_, module = agent["ProgramArguments"]
    assert (root / program[1:]).is_file() and (root / "usr/local/bin/deskhand").readlink() == Path(program)
    assert Path(f"{build.HERE.parents[1]}/{module.replace('.', '/')}.py").is_file()
    assert f"/{agent['Label']}" in (build.HERE / "scripts/postinstall").read_text()
    (action,) = plistlib.loads(next(root.rglob("document.wflow")).read_bytes())["actions"]
    assert f'-b {bundle.IDENTIFIER} "$@"' in action["action"]["ActionParameters"]["COMMAND_STRING"]
    script = (root / build.APP / "Contents/Resources/uninstall").read_text().replace("\\\n", "")
    removed = shlex.split(next(line for line in script.splitlines() if line.startswith("rm ")))[2:]
    installed = [
        each for pattern in ("Applications/*", "Library/*/*", "usr/local/bin/*") for each in root.glob(pattern)
    ]
    assert sorted(removed) == sorted(f"/{each.relative_to(root)}" for each in installed)
    for each in (build.HERE / "uninstall", *(build.HERE / "scripts").iterdir()):
        assert os.access(each, os.X_OK) and subprocess.run(["sh", "-n", each]).returncode == 0


def test_a_person_can_decline_the_start_at_login_that_the_installer_set_for_everybody(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setitem(autostart.INSTALLERS, "deskhand", tmp_path / "everybody.plist")
    assert not autostart.is_on("deskhand")
    (tmp_path / "everybody.plist").touch()
    assert autostart.is_on("deskhand")
    autostart.remove("deskhand")
    assert not autostart.is_on("deskhand")
    autostart.add("deskhand", ["deskhand"])
    assert autostart.is_on("deskhand") and not list(tmp_path.glob("Library/LaunchAgents/*"))
