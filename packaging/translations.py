"""The translations in `resources/translations`.

    python packaging/translations.py    brings each `.po` file up to date with the source, and compiles it

As a hook of the build it only compiles them, for a checkout, a wheel and the servers' own wheels alike.
"""

import io
import os
from pathlib import Path
from typing import Any

from babel.messages import Catalog, extract, mofile, pofile
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "resources" / "translations"
KEYWORDS: dict[str, Any] = {"tr": None, "tr_later": None, "tr_count": (1, 2), "tr_as": ((1, "c"), 2)}


def wanted() -> Catalog:
    """All that the source marks for translation."""
    found = Catalog()
    for _, _, text, _, sense in extract.extract_from_dir(ROOT / "app", keywords=KEYWORDS):
        found.add(text, context=sense)
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def write(path: Path, catalogue: Catalog) -> None:
    """Sorted and without line numbers, so that it changes only when the words do."""
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, no_location=True, sort_output=True, ignore_obsolete=True)


def compile_all() -> None:
    """Each is replaced in one step, since Deskhand may run from this checkout meanwhile."""
    for path in FOLDER.glob("*.po"):
        mofile.write_mo(compiled := io.BytesIO(), read(path))
        staged = path.with_suffix(f".{os.getpid()}.tmp")
        staged.write_bytes(compiled.getvalue())
        staged.replace(path.with_suffix(".mo"))


class Hook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_all()
        if version != "editable":
            for each in FOLDER.glob("*.mo"):
                build_data["force_include"][str(each)] = each.relative_to(ROOT).as_posix()


if __name__ == "__main__":
    for each in FOLDER.glob("*.po"):
        translated = read(each)
        translated.update(wanted(), no_fuzzy_matching=True, update_creation_date=False)
        write(each, translated)
    compile_all()
