"""Skills: folders with a `SKILL.md`. One is only text for the model, so whatever it says, it has no rights."""

import difflib
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.agent.guard import Guard
from app.agent.places import Places
from app.base.encoding import guess
from app.base.language import tr
from app.base.paths import RESOURCES, printable
from app.base.phrases import system_words
from app.base.problem import Problem
from app.base.prompts import prompt
from app.protocol.skills import Skill

FILE = "SKILL.md"
SHIPPED = RESOURCES / "skills"
MOST_BYTES = 64_000
LONGEST_NAME = 64
LONGEST_DESCRIPTION = 1024
CALL = re.compile(r"\s*[/／]([\w-]+)(?:(?:[\s,:，：。]|\.(?!\S))+(.*))?", re.DOTALL)
UNNAMED = "[what the person means]"
HEAD = re.compile(r"\s*---[ \t]*\n(.*?)^---[ \t]*$(.*)", re.DOTALL | re.MULTILINE)


def name_of(words: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", words.casefold()))[:LONGEST_NAME].strip("-")


@dataclass(frozen=True)
class Skills:
    folder: Path
    guard: Guard
    places: Places

    def files(self) -> dict[str, Path]:
        """Those that any model may hear of."""
        unseen = self.places.unseen()
        return {name: file for name, file in self.every_file().items() if not unseen.holds(os.path.realpath(file))}

    def every_file(self) -> dict[str, Path]:
        """A skill goes by its folder's name. The person's own stands in for a shipped one."""
        found: dict[str, Path] = {}
        for folder in (self.folder, SHIPPED):
            with suppress(OSError):
                for file in sorted(folder.glob("[!.]*/[Ss][Kk][Ii][Ll][Ll].[Mm][Dd]")):
                    found.setdefault(name_of(printable(file.parent.name)), file)
        found.pop("", None)
        return found

    def listed(self) -> list[Skill]:
        return [self._read(name, file) for name, file in self.every_file().items()]

    def get(self, name: str) -> Skill:
        files, name = self.every_file(), name_of(name)
        if name not in files:
            raise Problem(tr("There is no skill {name}. These exist: {self}.", name=name, self=", ".join(self.files())))
        skill = self._read(name, files[name])
        if skill.problem:
            raise Problem(tr("The skill {name} cannot be used. {problem}", name=name, problem=skill.problem))
        return skill

    def called(self, text: str) -> tuple[Skill, str] | None:
        """The skill that a message begins with, and the rest. A path such as /tmp is no mistake, but a near miss is."""
        if not (call := CALL.fullmatch(text)):
            return None
        files, name = self.every_file(), name_of(call[1])
        if name in files:
            return self.get(name), (call[2] or "").strip()
        for near in difflib.get_close_matches(name, files, 1, 0.8):
            raise Problem(tr("There is no skill {name}. Did you mean /{near}?", name=name, near=near))
        return None

    def obstacle(self, name: str) -> str:
        """Why no new skill can have this name."""
        file = self.every_file().get(name)
        return tr("There is a skill {name} already. Choose another name.", name=name) * bool(
            file and self.folder in file.parents
        )

    def is_local(self, skill: Skill) -> bool:
        return self.places.hold_any([str(Path(skill.folder, FILE).resolve())])

    def _read(self, name: str, file: Path) -> Skill:
        skill = Skill(name=name, folder=printable(str(file.parent)), shipped=file.parent.parent == SHIPPED)
        try:
            with (file if skill.shipped else self.guard.resolve(str(file))).open("rb") as opened:
                facts, skill.instructions = _parts(opened.read(MOST_BYTES + 1))
        except (Problem, OSError) as error:
            skill.problem = str(
                error if isinstance(error, Problem) else tr("{sentence}.", sentence=system_words(error))
            )
        else:
            about = facts.get("description")
            about = about if isinstance(about, str) else skill.instructions.partition("\n")[0].lstrip("# ")
            skill.description = " ".join(about.split())[:LONGEST_DESCRIPTION]
            skill.by_name_only = str(facts.get("disable-model-invocation")).strip("\"'").lower() in ("true", "yes")
        return skill


def told(skill: Skill, arguments: str = "") -> str:
    """As the model gets it."""
    more = not skill.shipped and any(each.name.upper() != FILE.upper() for each in Path(skill.folder).iterdir())
    files = f"The files that it names are in {skill.folder}." * more
    text = skill.instructions.replace("$ARGUMENTS", arguments or UNNAMED)
    return prompt("skill", name=skill.name, instructions=text, files=files).strip()


def as_file(skill: Skill) -> bytes:
    import yaml

    if not skill.name or not skill.instructions.strip():
        raise Problem(tr("A skill needs a name and instructions."))
    facts = {"name": skill.name, "description": " ".join(skill.description.split())[:LONGEST_DESCRIPTION] or skill.name}
    head = yaml.safe_dump(facts, allow_unicode=True, sort_keys=False, width=2 * LONGEST_DESCRIPTION)
    content = f"---\n{head}---\n\n{skill.instructions.strip()}\n".encode()
    _parts(content)
    return content


def _parts(content: bytes) -> tuple[dict[str, Any], str]:
    import yaml

    if len(content) > MOST_BYTES:
        raise Problem(
            tr(
                "Its {file} is longer than {most_bytes:,} bytes. Move the details to other files in its folder.",
                file=FILE,
                most_bytes=MOST_BYTES,
            )
        )
    text = content.decode(guess(content)[0] or "utf-8", errors="replace")
    text = "\n".join(text.removeprefix("\ufeff").splitlines())
    head, body = found.groups() if (found := HEAD.fullmatch(text)) else ("", text)
    try:
        facts = yaml.safe_load(head)
    except (yaml.YAMLError, ValueError, RecursionError):  # people write a second colon, which YAML does not allow
        facts = dict(re.findall(r"(?m)^([\w-]+): *(.*?) *$", head))
    if not body.strip():
        raise Problem(tr("Its {file} holds no instructions.", file=FILE))
    return facts if isinstance(facts, dict) else {}, body.strip()
