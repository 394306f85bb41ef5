"""Signs Deskhand.app and wraps it in an installer package. It runs on macOS, with Xcode's command line tools.

    python packaging/macos/build.py dist/Deskhand.app [--out dist] [--team "NAME (ID)" [--notary PROFILE]]

`root/` holds the files that go in as they are.
"""

import argparse
import plistlib
import shutil
import subprocess
import tempfile
from pathlib import Path
from string import Template

HERE = Path(__file__).resolve().parent
NEEDED = ("third-party-licences.txt", "programs/git", "programs/tesseract")
MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
APP = "Applications/Deskhand.app"
COMMANDS = ("deskhand", "deskhand-slack", "deskhand-wecom")
STAYS_IN_APPLICATIONS = {
    "RootRelativeBundlePath": APP,
    "BundleIsRelocatable": False,  # or Installer would upgrade a copy in Downloads instead
    "BundleIsVersionChecked": True,
    "BundleHasStrictIdentifier": True,
    "BundleOverwriteAction": "upgrade",
}


def build(app: Path, out: Path, team: str | None = None, notary: str | None = None) -> Path:
    """Without a `team` it is signed for this Mac alone."""
    if missing := [name for name in NEEDED if not (app / "Contents/Resources" / name).exists()]:
        raise SystemExit(f"{app} lacks {', '.join(missing)}. Run packaging/frozen/build.py on macOS first.")
    facts = plistlib.loads((app / "Contents/Info.plist").read_bytes())
    package = out / f"Deskhand-{facts['CFBundleVersion']}-arm64.pkg"
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        scratch, root = Path(folder), Path(folder, "root")
        _lay_out(root, app)
        _sign(root / APP, team)
        (scratch / "components.plist").write_bytes(plistlib.dumps([STAYS_IN_APPLICATIONS]))
        parts = ["--root", root, "--scripts", HERE / "scripts", "--component-plist", scratch / "components.plist"]
        names = ["--identifier", facts["CFBundleIdentifier"], "--version", facts["CFBundleVersion"]]
        _run("pkgbuild", *parts, *names, "--install-location", "/", scratch / "deskhand.pkg")
        distribution = Template((HERE / "distribution.xml").read_text(encoding="utf-8")).substitute(facts)
        (scratch / "distribution.xml").write_text(distribution, encoding="utf-8")
        signed = ["--sign", f"Developer ID Installer: {team}", "--timestamp"] if team else []
        _run(
            "productbuild", "--distribution", scratch / "distribution.xml", "--package-path", scratch, *signed, package
        )
    if notary:
        _run("xcrun", "notarytool", "submit", package, "--keychain-profile", notary, "--wait")
        _run("xcrun", "stapler", "staple", package)  # this fails if Apple has refused it
        _run("spctl", "--assess", "--type", "install", package)
    return package


def _lay_out(root: Path, app: Path) -> None:
    shutil.copytree(HERE / "root", root)
    shutil.copytree(app, root / APP, symlinks=True)
    (root / "usr/local/bin").mkdir(parents=True)
    for command in COMMANDS:
        (root / "usr/local/bin" / command).symlink_to(f"/{APP}/Contents/MacOS/deskhand")
    for path in (root, *root.rglob("*")):  # whatever the umask was; launchd ignores an agent that others can write
        if not path.is_symlink():
            path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)


def _sign(app: Path, team: str | None) -> None:
    """From the inside out, as each signature seals what lies below. `--deep` would miss the brought programs."""
    # The hardened runtime loads only libraries of the same team, so it needs one.
    who = (
        ["--sign", f"Developer ID Application: {team}", "--options", "runtime", "--timestamp"]
        if team
        else ["--sign", "-"]
    )
    for file in sorted(app.rglob("*")):
        if _is_code(file) and file.parent != app / "Contents/MacOS":
            _run("codesign", "--force", *who, file)
    for framework in sorted(each for each in app.rglob("*.framework") if not each.is_symlink()):
        _run("codesign", "--force", *who, framework)
    _run("codesign", "--force", *who, "--entitlements", HERE / "entitlements.plist", app)
    _run("codesign", "--verify", "--strict", "--deep", app)


def _is_code(file: Path) -> bool:
    if file.is_symlink() or not file.is_file():
        return False
    with file.open("rb") as opened:
        return opened.read(4) in MACH_O


def _run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Signs Deskhand.app and wraps it in an installer package.")
    parser.add_argument("app", type=Path, help="what packaging/frozen/build.py made")
    parser.add_argument("--out", type=Path, default=HERE.parents[1] / "dist", help="where the package goes")
    parser.add_argument("--team", help="as in your two Developer ID certificates: NAME (ID)")
    parser.add_argument("--notary", help="a profile made with `xcrun notarytool store-credentials`")
    options = parser.parse_args()
    if options.notary and not options.team:
        parser.error("Apple notarises only what is signed: give --team too")
    print(build(options.app, options.out, options.team, options.notary))
