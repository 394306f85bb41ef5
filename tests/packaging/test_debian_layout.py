"""The Debian package around a stand-in for the frozen build. `tests/e2e/test_debian.py` installs the real one."""

import configparser
import hashlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from app.desktop.session import APPLICATION_ID
from tests.support.waiting import until

PACKAGING = Path(__file__).parents[2] / "packaging"

pytestmark = pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="it needs dpkg-dev")


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    payload = tmp_path_factory.mktemp("payload")
    (payload / "deskhand").write_text("#!/bin/sh\necho Deskhand 1.2.3\n")
    (payload / "deskhand").chmod(0o700)
    (payload / "third-party-licences.txt").write_text("Their licences")
    shutil.copy("/bin/sleep", payload)
    command = [sys.executable, PACKAGING / "debian/build.py", "--frozen", payload, "--quick", "--out"]
    return Path(subprocess.check_output([*command, tmp_path_factory.mktemp("out")], text=True, umask=0o077).strip())


@pytest.fixture
def tree(package, tmp_path):
    subprocess.run(["dpkg-deb", "--raw-extract", package, tmp_path / "tree"], check=True)
    return tmp_path / "tree"


def test_it_brings_or_names_all_that_a_checkout_installs(package, tree):
    assert package.name.startswith("deskhand_1.2.3-1_")
    fields = dict(re.findall(r"^(\w+): (.*)", (tree / "DEBIAN/control").read_text(), re.MULTILINE))
    named = {name: set(re.findall(r"[a-z][\w.+-]+", fields[name])) for name in ("Depends", "Recommends", "Suggests")}
    assert {"libc6", "git", "tesseract-ocr", "tesseract-ocr-chi-sim", "fonts-wqy-microhei"} <= named["Depends"]
    programs = (PACKAGING / "debian-app.txt").read_text().partition("# What Qt links to")[0]
    assert set(re.sub("#.*", "", programs).split()) <= set().union(*named.values())


def test_all_is_roots_and_readable_and_listed_with_its_checksum(package, tree):
    listing = [line.split() for line in subprocess.check_output(["dpkg-deb", "-c", package], text=True).splitlines()]
    assert {words[1] for words in listing} == {"root/root"}
    assert {words[0] for words in listing} == {"drwxr-xr-x", "-rwxr-xr-x", "-rw-r--r--", "lrwxrwxrwx"}
    sums = dict(line.split("  ")[::-1] for line in (tree / "DEBIAN/md5sums").read_text().splitlines())
    files = [words[5].removeprefix("./") for words in listing if words[0][0] == "-"]
    assert sums == {name: hashlib.md5((tree / name).read_bytes()).hexdigest() for name in files}
    assert (tree / "DEBIAN/conffiles").read_text().split() == [f"/{name}" for name in files if name[:4] == "etc/"]
    assert not (tree / "etc/deskhand").exists()


def test_the_docs_hold_the_manual_the_licences_and_an_example_policy(tree):
    docs = tree / "usr/share/doc/deskhand"
    assert (docs / "third-party-licences.txt").read_text() == "Their licences"
    assert "Permission is hereby granted" in (docs / "copyright").read_text()
    assert (docs / "examples/policy.toml").stat().st_size
    links = re.findall(r"\]\(([^)#:]+)[#)]", (docs / "README.md").read_text())
    assert links and [link for link in links if not (docs / link).exists()] == []


def test_each_entry_is_valid_has_its_icon_and_speaks_chinese(tree):
    launcher = tree / f"usr/share/applications/{APPLICATION_ID}.desktop"
    standard = [launcher, *tree.glob("etc/xdg/autostart/*"), *tree.glob("usr/share/Thunar/sendto/*")]
    assert subprocess.check_output(["desktop-file-validate", *standard], text=True) == ""
    subprocess.run(["appstreamcli", "validate", "--no-net", *tree.glob("usr/share/metainfo/*")], check=True)
    assert (tree / f"usr/share/icons/hicolor/scalable/apps/{APPLICATION_ID}.svg").exists()
    assert "MimeType=" not in launcher.read_text()
    in_menus = {*tree.rglob("*.desktop"), *tree.rglob("*.nemo_action")} - {*standard[:2]}
    assert len(in_menus) == 4
    for file in in_menus:
        (entry := configparser.ConfigParser(interpolation=None)).read(file)
        keys = {key: value for section in entry.values() for key, value in section.items()}
        assert (keys["name"], keys["name[zh_cn]"]) == ("Summarise with Deskhand", "用 Deskhand 总结")
        assert keys["exec"] == "deskhand open -- %F"
        assert (keys.get("icon") or keys["icon-name"]) == APPLICATION_ID


def test_a_version_stays_whole_while_it_runs_and_goes_afterwards(tree):
    top = tree / "opt/deskhand"
    current = top / "running/current"
    subprocess.run([top / "copies", "publish"], check=True)
    first = current.resolve()
    with subprocess.Popen([current / "sleep", "100"]) as running:
        until(lambda: Path(f"/proc/{running.pid}/exe").resolve().parent == first)
        (top / "packaged/third-party-licences.txt").unlink()
        subprocess.run([top / "copies", "publish"], check=True)
        running.kill()
    assert (first / "third-party-licences.txt").exists() and not (current / "third-party-licences.txt").exists()
    assert current.stat().st_mode & 0o777 == 0o755
    subprocess.run([top / "copies", "tidy"], check=True)
    assert not first.exists() and (current / "deskhand").samefile(top / "packaged/deskhand")
    subprocess.run([top / "copies", "withdraw"], check=True)
    assert sorted(each.name for each in top.iterdir()) == ["copies", "packaged"]
