"""A question that a connector's server puts to the person in the middle of a call."""

import math
from contextlib import suppress
from typing import Literal

from app.base.language import tr, tr_as
from app.base.problem import Problem
from app.protocol.wire import Data

Value = bool | int | float | str | list[str]
TYPES: dict[str, list[type]] = {
    "string": [str],
    "integer": [int],
    "number": [int, float],
    "boolean": [bool],
    "array": [list],
}
YES_OR_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False, "是": True, "否": False}


class Field(Data):
    name: str
    title: str
    about: str = ""
    kind: Literal["string", "integer", "number", "boolean", "array"] = "string"
    options: dict[str, str] = {}
    """The values that it takes, with their words."""
    default: Value | None = None
    required: bool = False
    least: float | None = None
    most: float | None = None
    """For a number its size, and for the others their length."""

    def read(self, given: Value) -> Value:
        """Takes it also as a person types it."""
        value = given
        with suppress(ValueError, LookupError):
            if isinstance(given, str) and self.kind != "string":
                value = _typed(self.kind, given.strip())
        if type(value) not in TYPES[self.kind] or (isinstance(value, float) and not math.isfinite(value)):
            words = {"integer": tr("a whole number"), "number": tr("a number such as 2.5"), "boolean": tr("yes or no")}
            raise Problem(
                tr(
                    "{title} takes {kind}.",
                    title=self.title,
                    kind=words.get(self.kind, tr_as("a kind of value", "text")),
                )
            )
        if self.options and not {*(value if isinstance(value, list) else [value])} <= self.options.keys():
            raise Problem(tr("{title} takes only: {options}.", title=self.title, options=", ".join(self.options)))
        size, unit = value, ""
        if isinstance(size, str | list):
            size, unit = len(size), tr(" characters") if self.kind == "string" else tr(" choices")
        if self.least is not None and size < self.least:
            raise Problem(
                tr("{title} takes at least {least:.12g}{unit}.", title=self.title, least=self.least, unit=unit)
            )
        if self.most is not None and size > self.most:
            raise Problem(tr("{title} takes at most {most:.12g}{unit}.", title=self.title, most=self.most, unit=unit))
        return value


class Form(Data):
    connector: str
    fields: list[Field] = []
    url: str = ""
    """A page that the person is asked to open, in place of fields."""

    def filled(self, given: dict[str, Value]) -> dict[str, Value]:
        if unknown := given.keys() - {field.name for field in self.fields}:
            raise Problem(tr("This question has no field {unknown}.", unknown=", ".join(sorted(unknown))))
        values = {}
        for field in self.fields:
            if (value := given.get(field.name, "")) != "":
                values[field.name] = field.read(value)
            elif field.default is not None:
                values[field.name] = field.default
            elif field.required:
                raise Problem(tr("Fill in {title}.", title=field.title))
        return values


def _typed(kind: str, text: str) -> Value:
    if kind == "array":
        return [each.strip() for each in text.split(",") if each.strip()]
    if kind == "boolean":
        return YES_OR_NO[text.lower()]
    return int(text) if kind == "integer" else float(text)
