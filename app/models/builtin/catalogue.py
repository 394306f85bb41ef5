"""The models that can be the built-in one, in order of merit. `resources/models/catalogue.toml` holds them."""

import tomllib
from pathlib import Path
from typing import Any

from app.base.paths import RESOURCES
from app.base.sections import Section

FOLDER = RESOURCES / "models"


class File(Section):
    name: str
    size: int
    sha256: str


class Conversion(Section):
    pre_tokenizer: str
    """llama.cpp's name for the way in which the model splits text into words."""
    precision: str
    size: int
    """About how large the result is."""


class Entry(Section):
    name: str
    repository: str
    revision: str
    files: tuple[File, ...]
    conversion: Conversion | None = None
    """Unset, the one file is GGUF already."""
    window: int
    template: str | None = None
    """A chat template beside the catalogue, for a model that is led through tool calls step by step.

    Unset, the model's file brings its own, which must take tools.
    """
    markers: tuple[str, ...] = ()
    """Text that the model takes for structure, beside everything that looks like `<|this|>`."""
    options: dict[str, Any] = {}
    """Further members of each request to llama.cpp."""

    @property
    def download_bytes(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def template_path(self) -> Path | None:
        return FOLDER / self.template if self.template else None


def read_catalogue() -> tuple[Entry, ...]:
    catalogue = tomllib.loads((FOLDER / "catalogue.toml").read_text(encoding="utf-8"))
    return tuple(Entry.model_validate(entry) for entry in catalogue["models"])
