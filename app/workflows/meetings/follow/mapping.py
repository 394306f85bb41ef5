"""Fills a mapping's arguments in, and reads its tool's reply."""

import json
from collections.abc import Mapping
from typing import Any

from app.base.sections.destinations import PLACEHOLDER, PersonSearch, TaskMapping, TaskSearch, Use


def wecom_todos(connector: str) -> TaskMapping:
    return TaskMapping(
        tool=f"{connector}__create_todo",
        arguments={"title": "{title}", "description": "{description}", "owner_id": "{owner_id}", "due": "{due}"},
        find_task=TaskSearch(
            tool=f"{connector}__find_todos", arguments={"keyword": "{marker}", "since": "{since}"}, hits="todos"
        ),
        find_person=PersonSearch(tool=f"{connector}__find_people", arguments={"name": "{name}"}, hits="people"),
    )


def filled(use: Use, **values: str) -> dict[str, Any]:
    """The structure is the mapping's alone. What would hold nothing but an empty value is left out."""
    return _filled(use.arguments, values) or {}


def _filled(template: Any, values: Mapping[str, str]) -> Any:
    if isinstance(template, str) and PLACEHOLDER.search(template):
        return PLACEHOLDER.sub(lambda found: values[found[1]], template) or None
    if isinstance(template, dict) and template:
        return {name: it for name, each in template.items() if (it := _filled(each, values)) is not None} or None
    if isinstance(template, list) and template:
        return [it for each in template if (it := _filled(each, values)) is not None] or None
    return template


def parsed(reply: str) -> Any:
    try:
        return json.loads(reply)
    except (ValueError, RecursionError):
        return None


def at(value: Any, path: str) -> Any:
    for name in filter(None, path.split(".")):
        value = value.get(name) if isinstance(value, dict) else None
    return value


def text_at(value: Any, path: str) -> str:
    found = at(value, path)
    return " ".join(str(found).split()) if isinstance(found, str | int) else ""


def hits(reply: str, path: str) -> list[Any] | None:
    """None where the reply has no list there."""
    found = at(parsed(reply), path)
    return found if isinstance(found, list) else None
