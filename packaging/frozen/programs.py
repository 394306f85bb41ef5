"""Git and Tesseract for the systems that have no package to depend on, from conda-forge's builds.

`entry.py` puts them on the search path.
"""

import filecmp
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from entry import STARTS
from terms import Notice, Unshippable, standard_texts

from app.documents.ocr.installed import ORIENTATION, STANDARD

VERSIONS = {"git": "git>=2.50", "tesseract": "tesseract>=5.5"}
NEEDLESS = re.compile(
    r"(^|/)(conda-meta|include|man|sbin|Menu|cmake|pkgconfig|perl5|terminfo)/|\.(a|lib|la|pdb)$"
    r"|(^|/)share/(doc|info|locale|examples|vim|gitk|git-gui|gitweb|bash-completion|icu|tessdata)/"
    r"|^bin/(?!(git|tesseract)$)|^Library/bin/(?!(git|tesseract)\.exe$).*\.exe$"
)
GIT_START = """\
#!/bin/sh
# Git was built for another folder, and is told where it lies now.
top=$(cd "${0%/*}/.." && pwd)
export GIT_EXEC_PATH="$top/libexec/git-core" GIT_TEMPLATE_DIR="$top/share/git-core/templates"
exec "$top/bin/git" "$@"
"""


def bring(folder: Path, work: Path) -> list[Notice]:
    """Each gets a folder of its own, as Git for Windows has its own copies of some libraries."""
    notices: dict[str, Notice] = {}
    for name, wanted in VERSIONS.items():
        prefix = work / name
        shutil.rmtree(prefix, ignore_errors=True)
        channel = ["--override-channels", "--channel", "conda-forge"]
        subprocess.run(["micromamba", "create", "--quiet", "--yes", "--prefix", prefix, *channel, wanted], check=True)
        _copy(prefix, folder / name)
        notices |= {each.name: each for each in map(notice, sorted(prefix.glob("conda-meta/*.json")))}
    (folder / "tessdata").mkdir()
    for language in (*STANDARD, ORIENTATION):
        shutil.copy(next((work / "tesseract").rglob(f"{language}.traineddata")), folder / "tessdata")
    shutil.copytree(next((work / "tesseract").rglob("tessdata/configs")), folder / "tessdata/configs")
    if sys.platform != "win32":
        git = folder / STARTS["git"] / "git"
        git.parent.mkdir()
        git.write_text(GIT_START)
        git.chmod(0o755)
    for name in VERSIONS:
        shutil.rmtree(work / name)
    _try_out(folder)
    return list(notices.values())


def notice(record: Path) -> Notice:
    """They run as programs of their own, so the GPL is no obstacle."""
    facts = json.loads(record.read_text(encoding="utf-8"))
    name, stated = f"{facts['name']} {facts['version']}", facts.get("license") or ""
    info = Path(facts["extracted_package_dir"], "info")
    files = sorted(file for file in info.glob("licenses/**/*") if file.is_file())
    licences = re.split(r"\s+(?:AND|and)\s+", stated)
    told = files or all(map(standard_texts, licences)) or not facts["files"]
    if not (stated and told) or "AGPL" in stated:
        raise Unshippable(f"{name} is under the AGPL, or comes without a licence's text ({stated or 'none stated'}).")
    home = json.loads((info / "about.json").read_text(encoding="utf-8")).get("home", "")
    about = f"A separate program, or a part of one: conda-forge's build {facts['build']}."
    texts = [file.read_text(encoding="utf-8", errors="replace") for file in files]
    return Notice(name, licences, home, about, texts)


def _copy(prefix: Path, target: Path) -> None:
    """Copies, since signing would change a file that is linked to micromamba's cache."""
    for file in sorted(prefix.rglob("*")):
        name = file.relative_to(prefix)
        if file.is_dir() or NEEDLESS.search(name.as_posix()) or _is_built_into_git(file):
            continue
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(file, target / name, follow_symlinks=False)
    for link in [each for each in target.rglob("*") if not each.exists()]:
        link.unlink()


def _is_built_into_git(file: Path) -> bool:
    """Some 140 commands are Git itself under another name, and an installer would store each."""
    git = file.with_name(f"git{file.suffix}")
    return file.name.startswith("git-") and git.is_file() and file.is_file() and filecmp.cmp(file, git, shallow=False)


def _try_out(folder: Path) -> None:
    """As they are shipped, with nothing else on the search path."""
    variables = {"SYSTEMROOT": os.environ.get("SYSTEMROOT", ""), "TESSDATA_PREFIX": str(folder / "tessdata")}

    def run(name: str, *arguments: str) -> str:
        if not (program := shutil.which(name, path=folder / STARTS[name])):
            raise Unshippable(f"There is no {name} in {folder / STARTS[name]}.")
        return subprocess.run([program, *arguments], env=variables, check=True, stdout=subprocess.PIPE).stdout.decode()

    with tempfile.TemporaryDirectory() as scratch:
        run("git", "init", "--quiet", "--bare", scratch)
        run("git", "--git-dir", scratch, "repack", "-q")
    if missing := {*STANDARD, ORIENTATION} - set(run("tesseract", "--list-langs").split()):
        raise Unshippable(f"Tesseract does not find {', '.join(sorted(missing))}.")
