"""Searching Tencent Docs by title, as the signed-in person. The follow-up can do without, so it never waits for it."""

import json
import re
from dataclasses import dataclass
from functools import partial
from typing import Any

from app.agent.failures import for_the_person
from app.agent.patience import briefly
from app.agent.run import Run
from app.agent.tools import Tool
from app.base.language import tr
from app.base.problem import Problem
from app.workflows.meetings.ground import Ground
from app.workflows.meetings.links.choosing import Candidate
from app.workflows.meetings.tools import Caller

WHY = tr("An action of the meeting names this document.")
NOT_UNDERSTOOD = tr("Its answer was not understood.")
SEARCHES = {"manage_search_file": "search_key", "search_space_file": "pattern"}
"""The newer and the older tool, each with the argument for the words."""
WHERE_OFFERED = {"search_type": "title", "size": 50}
ABOUT = "manage_query_file_info"
ADDRESS = re.compile(r"(?:https:)?(//(?:[\w-]+\.)?docs\.qq\.com(?:/[\w$-]{1,100}){2,4})(?:[?#].*)?", re.ASCII)
"""What follows the path could lead on to anywhere, and the document opens without it."""
NO_DOCUMENTS = ("folder", "wiki_folder", "link", "shortcut")
OWNER = ("owner_name", "ownerName", "owner_nick")
LONGEST_TITLE = 200


@dataclass(frozen=True)
class Docs:
    """Whatever keeps a request from being answered now is a `Problem`."""

    ground: Ground
    run: Run
    step: str
    connector: str

    async def search(self, key: str) -> tuple[list[Candidate], bool]:
        """Also says whether these are all."""
        for name, argument in SEARCHES.items():
            if tool := await self._tool(name):
                offered = tool.schema.parameters.get("properties", {})
                arguments = {argument: key} | {it: value for it, value in WHERE_OFFERED.items() if it in offered}
                reply = await self._call(f"search/{key}", tool, arguments)
                listed = _first(reply, "list", "nodes", "files") or []  # an empty one may be left out
                if not isinstance(listed, list):
                    raise Problem(NOT_UNDERSTOOD)
                return [*filter(None, map(_candidate, listed))], not _first(reply, "has_more", "has_next")
        raise Problem(tr("It offers no search."))

    async def keeper(self, document: Candidate) -> str:
        """The sharing level that `manage.get_privilege` gives says nothing about one person, so it is not asked for."""
        if document.keeper or not document.id or not (tool := await self._tool(ABOUT)):
            return document.keeper
        reply = await self._call(f"about/{document.id}", tool, {"file_id": document.id})
        inner = reply.get("file")
        return _text(inner if isinstance(inner, dict) else reply, *OWNER)

    async def _tool(self, name: str) -> Tool | None:
        """As the server offers it now."""
        for shelf in self.ground.agent.gate.tools.shelves:
            listed = partial(shelf.fresh, self.run, f"{self.connector}__{name}")
            if tool := await briefly(self.run, f"{self.step}/tools", listed):
                return tool
        return None

    async def _call(self, step: str, tool: Tool, arguments: dict[str, Any]) -> dict[str, Any]:
        caller = Caller(self.ground.agent, self.run)
        result = await caller.call(f"{self.step}/{step}", tool.name, arguments, WHY, optional=True)
        if result.outcome != "allowed":
            raise Problem(for_the_person(result))
        try:
            reply = dict(json.loads(result.text))
            return reply["data"] if isinstance(reply.get("data"), dict) else reply
        except (ValueError, TypeError, RecursionError):
            raise Problem(NOT_UNDERSTOOD) from None


def _candidate(entry: object) -> Candidate | None:
    if not isinstance(entry, dict):
        return None
    title, address = _text(entry, "title", "file_name", "name"), ADDRESS.fullmatch(_text(entry, "url", "file_url"))
    kinds = [_text(entry, name) for name in ("type", "doc_type", "node_type")]
    if not address or len(title) > LONGEST_TITLE or not title.isprintable() or {*kinds} & {*NO_DOCUMENTS}:
        return None
    if entry.get("is_folder") or entry.get("status") == "trash":
        return None
    kind = kinds[0] or kinds[1] or address[1].split("/")[3]
    id = _text(entry, "id", "file_id", "node_id")
    return Candidate(title=title, kind=kind, place=f"https:{address[1]}", id=id, keeper=_text(entry, *OWNER))


def _first(entry: dict[str, Any], *names: str) -> Any:
    return next(filter(None, map(entry.get, names)), None)


def _text(entry: dict[str, Any], *names: str) -> str:
    value = _first(entry, *names)
    return " ".join(str(value).split()) if isinstance(value, str | int) else ""
