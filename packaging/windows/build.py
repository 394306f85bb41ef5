"""Wraps the folder that was frozen on Windows in an MSI. It needs wixl and msitools, so it runs on Linux or in WSL.

python packaging/windows/build.py dist/deskhand [--out dist]
"""

import argparse
import hashlib
import subprocess
import tempfile
from importlib import metadata
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement

HERE = Path(__file__).resolve().parent
UPGRADE_CODE = "6F0B7D52-3C1E-4A8B-9E57-D4A1C29B60F3"
"""By this Windows knows all versions as one program, so it must never change."""
NEEDED = ("deskhand.exe", "deskhandw.exe", "third-party-licences.txt", "programs/git", "programs/tesseract")
AMENDMENTS = (
    # Another build of the same version replaces the installed one, rather than standing beside it.
    "DELETE FROM `Upgrade` WHERE `ActionProperty` = 'WIX_UPGRADE_DETECTED'",
    "INSERT INTO `Upgrade` (`UpgradeCode`, `VersionMax`, `Attributes`, `ActionProperty`)"
    " VALUES ('{{{code}}}', '{version}', 513, 'WIX_UPGRADE_DETECTED')",
    # The command is on the search path.
    "CREATE TABLE `Environment` (`Environment` CHAR(72) NOT NULL, `Name` CHAR(255) NOT NULL LOCALIZABLE,"
    " `Value` CHAR(255) LOCALIZABLE, `Component_` CHAR(72) NOT NULL PRIMARY KEY `Environment`)",
    "INSERT INTO `Environment` (`Environment`, `Name`, `Value`, `Component_`)"
    " VALUES ('Path', '=-*PATH', '[~];[INSTALLDIR]', 'StartMenu')",
    "INSERT INTO `InstallExecuteSequence` (`Action`, `Sequence`) VALUES ('RemoveEnvironmentStrings', 3300)",
    "INSERT INTO `InstallExecuteSequence` (`Action`, `Sequence`) VALUES ('WriteEnvironmentStrings', 5200)",
)
"""What Debian's wixl has no words for."""


def build(payload: Path, out: Path) -> Path:
    if missing := [name for name in NEEDED if not (payload / name).exists()]:
        raise SystemExit(f"{payload} lacks {', '.join(missing)}. Run packaging/frozen/build.py on Windows first.")
    (deskhand,) = metadata.distributions(name="deskhand", path=[str(payload / "_internal")])
    installer = out.resolve() / f"Deskhand-{deskhand.version}-x64.msi"
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        ElementTree(_files(payload)).write(files := Path(scratch, "files.wxs"), encoding="utf-8")
        options = ["--arch", "x64", "--output", str(installer)]
        options += ["--define", f"Version={deskhand.version}", "--define", f"UpgradeCode={UPGRADE_CODE}"]
        subprocess.run(["wixl", *options, HERE / "deskhand.wxs", files], check=True, cwd=payload)
    queries = [each.format(code=UPGRADE_CODE, version=deskhand.version) for each in AMENDMENTS]
    subprocess.run(["msibuild", installer, *(word for query in queries for word in ("-q", query))], check=True)
    return installer


def _files(payload: Path) -> Element:
    root = Element("Wix", xmlns="http://schemas.microsoft.com/wix/2006/wi")
    fragment = SubElement(root, "Fragment")
    folders = {Path(): SubElement(fragment, "DirectoryRef", Id="INSTALLDIR")}
    group = SubElement(fragment, "ComponentGroup", Id="Files")
    for path in sorted(each.relative_to(payload) for each in payload.rglob("*")):
        if not path.name.isascii() or "$" in path.name:
            raise SystemExit(
                f"{path} cannot be stored: wixl takes `$` for a variable, and knows only a Western code page."
            )
        key = "x" + hashlib.sha256(path.as_posix().encode()).hexdigest()[:24]
        if (payload / path).is_dir():
            folders[path] = SubElement(folders[path.parent], "Directory", Id=key, Name=path.name)
        else:
            component = SubElement(folders[path.parent], "Component", Id=key, Guid="*", Win64="yes")
            SubElement(component, "File", Id=f"{key}.file", Name=path.name, Source=path.as_posix(), KeyPath="yes")
            SubElement(group, "ComponentRef", Id=key)
    return root


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Wraps the folder that was frozen on Windows in an MSI.")
    parser.add_argument("payload", type=Path, help="the folder that packaging/frozen/build.py made")
    parser.add_argument("--out", type=Path, default=HERE.parents[1] / "dist", help="where the installer goes")
    options = parser.parse_args()
    print(build(options.payload, options.out))
