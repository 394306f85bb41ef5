"""The prompts, which are files in `resources/prompts`."""

from app.base.paths import RESOURCES


def prompt(file: str, /, **values: object) -> str:
    return (RESOURCES / "prompts" / f"{file}.md").read_text(encoding="utf-8").format(**values).strip()
