"""`[meetings.tasks.NAME]` and `[[meetings.rules]]`: where a meeting's tasks and its notice go."""

import json
import re
from typing import Annotated, Self

from pydantic import AfterValidator, Field, JsonValue, model_validator

from app.base.language import tr
from app.base.phrases import in_a_row
from app.base.sections import Section

PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")
OF_A_TASK = ("title", "description", "owner", "owner_id", "due", "meeting", "marker")


def _tool(name: str) -> str:
    if not re.fullmatch(r"[\w-]+__[\w.-]+", name):
        raise ValueError(tr("write a connector's tool as `deskhand tool list` shows it, such as tracker__create_issue"))
    return name


class Use(Section):
    tool: Annotated[str, AfterValidator(_tool)]
    arguments: dict[str, JsonValue]

    @property
    def connector(self) -> str:
        return self.tool.partition("__")[0]

    @property
    def placeholders(self) -> set[str]:
        return set(PLACEHOLDER.findall(json.dumps(self.arguments)))

    def _takes(self, needed: str, *known: str) -> Self:
        if unknown := sorted(self.placeholders - {needed, *known}):
            raise ValueError(
                tr(
                    "there is no {{{unknown}}}; these exist: {names}",
                    unknown=unknown[0],
                    names=in_a_row(dict.fromkeys([needed, *known])),
                )
            )
        if needed not in self.placeholders:
            raise ValueError(tr("one of the arguments must hold {{{needed}}}", needed=needed))
        return self


class Search(Use):
    hits: str = ""
    """Where the list stands in the JSON reply, such as `result.issues`. Unset, the reply is the list."""


class TaskSearch(Search):
    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        return self._takes("marker", "since")


class PersonSearch(Search):
    id: str = "id"
    name: str = "name"
    about: str = "about"
    """Where these stand in a hit."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        written = json.dumps(self.arguments)
        if written.count("{name}") != len(re.findall(r'(?<!\\)"\{name\}"', written)):
            raise ValueError(tr("{name} must be a value by itself, or a name could change the query around it"))
        return self._takes("name")


class TaskMapping(Use):
    title: str = ""
    """As the card names the place."""
    url: str = "url"
    """Where the new task's address stands in the JSON reply."""
    find_task: TaskSearch | None = None
    find_person: PersonSearch | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.tool in (each.tool for each in (self.find_task, self.find_person) if each):
            raise ValueError(
                tr("{tool} makes the tasks, so it cannot also be a search, which is called unasked", tool=self.tool)
            )
        if self.find_task and not self.placeholders & {"description", "marker"}:
            raise ValueError(tr("find_task needs {description} or {marker} among the task's arguments"))
        if "owner_id" in self.placeholders and not self.find_person:
            raise ValueError(tr("{owner_id} needs find_person; {owner} is the name as it was said"))
        if self.find_person and "owner_id" not in self.placeholders:
            raise ValueError(tr("find_person needs {owner_id} among the task's arguments"))
        return self._takes("title", *OF_A_TASK)


class Rule(Section):
    subject: Annotated[str, Field(pattern=r"\S")] | None = None
    """Words in the meeting's title."""
    code: Annotated[str, Field(pattern=r"^\d[\d -]*$", coerce_numbers_to_str=True)] | None = None
    notice: str | None = None
    tasks: str | None = None
    """Each names a place, or is empty for none. A rule without `subject` and `code` is for every meeting."""
