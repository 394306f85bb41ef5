"""Finds the licence of all that the frozen program is made of. What packages do not say stands in `licences.toml`."""

import json
import platform
import re
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path, PurePath
from typing import Any

from contents import UNUSED_FILES, plain_name
from terms import Notice, Unshippable, taken

KNOWN = tomllib.loads(Path(__file__).with_name("licences.toml").read_text(encoding="utf-8"))
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
MODULE = re.compile(r"\.(pyd|abi3\.so|cpython-[\w-]+\.so)$")


def notices(packages: Iterable[metadata.Distribution], native: Iterable[str]) -> list[Notice]:
    """`native` are the paths of the compiled files that are shipped."""
    others = [each for each in packages if each.name != "deskhand"]
    return [*map(of_package, others), *of_libraries({plain_name(each) for each in others}, native)]


def of_python() -> Notice:
    places = [Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")]
    text = next(file for file in places if file.exists()).read_text(encoding="utf-8")
    return Notice(f"Python {platform.python_version()}", ["PSF-2.0"], "https://www.python.org/downloads/", texts=[text])


def of_package(package: metadata.Distribution) -> Notice:
    name, facts = f"{package.name} {package.version}", package.metadata.json
    files = [file for file in package.files or () if ".dist-info" in file.parts[0] or _is_shipped_text(file)]
    texts = [file for file in files if LICENCE_FILE.search("/".join(file.parts[1:])) and "sboms" not in file.parts]
    crates = sorted({crate for file in files if "sboms" in file.parts for crate in _crates(name, file)})
    lines = [f"  {crate}: {', '.join(licences)}{authors and f' ({authors})'}" for crate, licences, authors in crates]
    own = _licences(name, plain_name(package), facts)
    return Notice(
        name,
        list(dict.fromkeys([*own, *(licence for _, licences, _ in crates for licence in licences)])),
        _source(facts),
        "\n".join(["It is built with these Rust crates:", *lines]) if lines else "",
        [file.locate().read_text(encoding="utf-8", errors="replace") for file in texts],  # type: ignore[attr-defined]
    )


def of_libraries(packages: set[str], native: Iterable[str]) -> list[Notice]:
    """Those that are files of their own, and those that are compiled into a package."""
    libraries = KNOWN["libraries"]
    present = {name for name, facts in libraries.items() if packages & set(facts.get("within", ()))}
    for path in (PurePath(each).as_posix() for each in native if not MODULE.search(each)):
        found = {name for name, facts in libraries.items() if _is_among(path, facts.get("files"))}
        if not (found or _is_among(path, KNOWN["told_by_their_package"])):
            raise Unshippable(f"{path} has no licence that is known. See docs/building.md, under Licences.")
        present |= found
    return [
        Notice(name, taken(name, facts["licence"]), facts["source"], facts["about"])
        for name, facts in libraries.items()
        if name in present
    ]


def _is_among(path: str, pattern: str | None) -> bool:
    return bool(pattern and re.search(rf"(^|/)(lib)?({pattern})([-_.\d][^/]*)?$", path, re.IGNORECASE))


def _is_shipped_text(file: PurePath) -> bool:
    return file.suffix in ("", ".txt") and not UNUSED_FILES.search(file.as_posix())


def _licences(name: str, key: str, facts: dict[str, Any]) -> list[str]:
    if stated := facts.get("license_expression"):
        return taken(name, stated)
    said = facts.get("license", "").strip()
    classes = [each.split(" :: ")[-1] for each in facts.get("classifier", ()) if each.startswith("License ::")]
    if any(re.search(r"\bA?GPL", each) for each in classes) and key != "pyinstaller":
        return taken(name, "GPL")
    if classes == ["MIT License"]:
        said = "MIT"
    return taken(name, KNOWN["packages"].get(key, said))


def _source(facts: dict[str, Any]) -> str:
    links = [each.partition(",")[::2] for each in facts.get("project_url", ())]
    links.sort(key=lambda link: not re.search("source|repo|code|github", link[0], re.IGNORECASE))
    return str(links[0][1].strip() if links else facts.get("home_page", ""))


def _crates(package: str, file: metadata.PackagePath) -> Iterator[tuple[str, tuple[str, ...], str]]:
    """From the bill of materials, in CycloneDX's form, that comes with a package in Rust."""
    for part in json.loads(file.read_text()).get("components", ()) if file.suffix == ".json" else ():
        if part.get("purl", "").startswith("pkg:cargo/"):
            name = f"{part['name']} {part['version']}"
            stated = " AND ".join(f"({it.get('expression') or it['license']['id']})" for it in part.get("licenses", ()))
            yield name, tuple(taken(f"{name} in {package}", stated)), re.sub(r"\s*<.*?>", "", part.get("author", ""))
