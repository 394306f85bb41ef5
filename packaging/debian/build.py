"""Wraps the frozen build in a Debian package. It needs what `make` installs, but no root.

    python packaging/debian/build.py [--frozen dist/deskhand] [--out dist] [--revision 1]

`root/` holds the files that go in as they are.
"""

import argparse
import gzip
import hashlib
import math
import shutil
import subprocess
import sys
import tempfile
import textwrap
from datetime import UTC, datetime
from email.utils import format_datetime
from pathlib import Path
from string import Template

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
MAINTAINER = "The Deskhand contributors <maintainers@deskhand.invalid>"
PAYLOAD = "opt/deskhand/packaged"
PROGRAM = "/opt/deskhand/running/current/deskhand"
COMMANDS = ("deskhand", "deskhand-slack", "deskhand-wecom")
LICENCES = "third-party-licences.txt"
OPTIONAL_PLUGINS = "platformthemes"
"""Qt loads GTK's only on a desktop that has GTK."""


def freeze(out: Path) -> Path:
    print("Freezing Deskhand with its Python", file=sys.stderr)
    return Path(_output(sys.executable, HERE.parent / "frozen/build.py", "--out", out).splitlines()[-1])


def build(payload: Path, out: Path, revision: str = "1", maintainer: str = MAINTAINER, quick: bool = False) -> Path:
    version = f"{_output(payload / 'deskhand', '--version').split()[-1]}-{revision}"
    architecture = _output("dpkg", "--print-architecture")
    package = out / f"deskhand_{version}_{architecture}.deb"
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out) as scratch:
        tree = Path(scratch).resolve() / "debian/deskhand"
        _lay_out(tree, payload)
        _write_copyright(tree)
        _write_changelog(tree, version, maintainer)
        facts = {"version": version, "architecture": architecture, "maintainer": maintainer}
        _describe(tree, {**facts, "libraries": _libraries(tree)})
        _set_modes(tree)
        packing = ["-Zgzip", "-z1"] if quick else ["-Zxz"]
        _output("dpkg-deb", "--root-owner-group", *packing, "--build", tree, tree.with_suffix(".deb"))
        tree.with_suffix(".deb").replace(package)  # so that Ctrl+C leaves no half of one
    return package


def _lay_out(tree: Path, payload: Path) -> None:
    shutil.copytree(HERE / "root", tree, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(payload, tree / PAYLOAD, symlinks=True)
    docs = tree / "usr/share/doc/deskhand"
    shutil.copytree(ROOT / "docs", docs / "docs")
    for source, target in {
        ROOT / "README.md": docs / "README.md",
        ROOT / "LICENSE": docs / "LICENSE",
        ROOT / "docs/policy.example.toml": docs / "examples/policy.toml",
        payload / LICENCES: docs / LICENCES,
        ROOT / "resources/icons/idle.svg": tree / "usr/share/icons/hicolor/scalable/apps/app.deskhand.Deskhand.svg",
    }.items():
        shutil.copyfile(source, _with_folder(target))
    for command in COMMANDS:
        _with_folder(tree / "usr/bin" / command).symlink_to(PROGRAM)
    shared = "../../nautilus-python/extensions/deskhand.py"
    _with_folder(tree / "usr/share/caja-python/extensions/deskhand.py").symlink_to(shared)


def _write_copyright(tree: Path) -> None:
    _, notice, *terms = (ROOT / "LICENSE").read_text(encoding="utf-8").strip().split("\n\n")
    folded = "\n .\n".join(textwrap.fill(each, 79, initial_indent=" ", subsequent_indent=" ") for each in terms)
    text = _filled("copyright", holder=notice.removeprefix("Copyright (c) "), terms=folded)
    (tree / "usr/share/doc/deskhand/copyright").write_text(text, encoding="utf-8")


def _write_changelog(tree: Path, version: str, maintainer: str) -> None:
    entry = f"deskhand ({version}) stable; urgency=medium\n\n  * Built from Deskhand's frozen build.\n\n"
    entry += f" -- {maintainer}  {format_datetime(datetime.now(UTC))}\n"
    (tree / "usr/share/doc/deskhand/changelog.Debian.gz").write_bytes(gzip.compress(entry.encode(), mtime=0))


def _libraries(tree: Path) -> str:
    """The system's packages that the payload links to, with the least version of each."""
    native = [file for file in _files(tree / PAYLOAD) if _is_native(file) and file.parent.name != OPTIONAL_PLUGINS]
    own = sorted({f"-l{file.parent}" for file in native if ".so" in file.name})
    (tree.parent / "control").write_text("Source: deskhand\n\nPackage: deskhand\nArchitecture: any\n")
    found = _output("dpkg-shlibdeps", "-O", "--warnings=0", *own, *native, folder=tree.parents[1])
    return found.removeprefix("shlibs:Depends=")


def _describe(tree: Path, facts: dict[str, str]) -> None:
    files = [file for file in _files(tree) if file.parent.name != "DEBIAN"]
    names = {file: file.relative_to(tree).as_posix() for file in files}
    kilobytes = sum(math.ceil(file.stat().st_size / 1024) for file in files)
    texts = {
        "control": _filled("control", **facts, kilobytes=str(kilobytes)),
        "conffiles": "".join(f"/{name}\n" for name in names.values() if name.startswith("etc/")),
        "md5sums": "".join(f"{hashlib.md5(file.read_bytes()).hexdigest()}  {name}\n" for file, name in names.items()),
    }
    for name, text in texts.items():
        (tree / "DEBIAN" / name).write_text(text, encoding="utf-8")


def _set_modes(tree: Path) -> None:
    """Whatever the umask was, and however a library's wheel had them."""
    for path in (tree, *tree.rglob("*")):
        if not path.is_symlink():
            runs = path.is_dir() or (path.stat().st_mode & 0o100 and ".so" not in path.suffixes)
            path.chmod(0o755 if runs else 0o644)


def _filled(template: str, **facts: str) -> str:
    return Template((HERE / template).read_text(encoding="utf-8")).substitute(facts)


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def _is_native(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(4) == b"\x7fELF"


def _with_folder(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _output(*command: str | Path, folder: Path | None = None) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, cwd=folder).stdout.strip()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Wraps the frozen build in a Debian package.")
    parser.add_argument("--frozen", type=Path, help="a folder from packaging/frozen/build.py, if one is ready")
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="where the package goes")
    parser.add_argument("--revision", default="1", help="raise it to ship the same version again")
    parser.add_argument("--maintainer", default=MAINTAINER, help="whom people should ask, as NAME <ADDRESS>")
    parser.add_argument("--quick", action="store_true", help="compress little, for trying it out")
    options = parser.parse_args()
    frozen = options.frozen or freeze(options.out)
    print("Packing Deskhand, which takes some minutes", file=sys.stderr)
    print(build(frozen.resolve(), options.out, options.revision, options.maintainer, options.quick))
