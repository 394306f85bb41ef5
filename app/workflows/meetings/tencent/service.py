"""Calling Tencent Meeting's MCP server, by the names of tools and arguments that it has today."""

import json
import platform
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from app.agent.failures import for_the_person
from app.agent.run import Run
from app.agent.tools import Result
from app.base.database import StorageProblem
from app.base.language import tr
from app.base.problem import Problem
from app.workflows.meetings.ground import Ground
from app.workflows.meetings.tencent.fields import BEIJING, Row, part, rows, text
from app.workflows.meetings.tools import Caller, connectors_of

PRESET = "tencent-meeting"
NOT_CONNECTED = tr("Tencent Meeting is not connected. Add it on the Connectors page, with your token.")
TOOLS = {
    "meetings": ["get_user_ended_meetings"],
    "meeting": ["get_meeting"],
    "code": ["get_meeting_by_code"],
    "participants": ["get_meeting_participants"],
    "recordings": ["search_records", "get_records_list"],
    "transcript": ["record_content", "get_transcripts_details"],
    "address": ["record_access", "get_record_addresses"],
}
"""For each need, the newer name first. A tool that serves several takes the need as its `action`."""
DOCUMENTED = {
    "get_user_ended_meetings": "start_time end_time page_size page_token",
    "get_meeting": "meeting_id",
    "get_meeting_by_code": "meeting_code",
    "get_meeting_participants": "meeting_id sub_meeting_id page_size page_token",
    "search_records": "meeting_id from to page_size page_token",
    "get_records_list": "meeting_id start_time end_time page_size page_token",
    "record_content": "action record_file_id pid limit page_token",
    "get_transcripts_details": "meeting_id record_file_id pid limit page_token",
    "record_access": "action meeting_record_id",
    "get_record_addresses": "meeting_record_id",
}
"""The arguments of a tool that is listed without any."""
ALSO_CALLED = {"start_time": ["from"], "end_time": ["to"], "page_size": ["size"], "page": ["page_number"]}
DOING = tr("Getting the transcript from Tencent Meeting")
MOST_PAGES = 500


class Unanswered(Problem):
    """It may answer later."""


class NoToken(Problem):
    """There is none, or it has expired."""


class Missing(Problem):
    """There is no such meeting, recording or transcript, or not yet."""


class Deleted(Problem):
    """The recording is gone."""


class Closed(Problem):
    """The person may not have this."""


class NotInPlan(Closed):
    """Nobody may with such an account, whoever organised the meeting."""


class Unfit(Problem):
    """It does not take these arguments."""


FAULTS = {"9003": Missing, "4049": Missing, "30002": Missing, "4051": Deleted, "190004": Unfit, "32602": Unfit}
NOT_IN_PLAN = "500014"


@dataclass(frozen=True)
class Service:
    caller: Caller
    step: str
    why: str
    optional: bool
    """Its calls put no card before the person."""
    connector: str
    schemas: dict[str, Row]

    @classmethod
    async def reach(cls, ground: Ground, run: Run, step: str, why: str, optional: bool = False) -> "Service":
        if not (names := connectors_of(ground.settings.read(), PRESET)):
            raise Problem(NOT_CONNECTED)
        connector = run.value(f"{step}/connector", lambda: names[0])
        service = cls(Caller(ground.agent, run), step, why, optional, connector, {})
        return replace(service, schemas=await run.step(f"{step}/tools", dict[str, Row], service._listed))

    def offers(self, need: str) -> bool:
        return any(tool in self.schemas for tool in TOOLS[need])

    def takes(self, need: str, argument: str) -> bool:
        tool = self._tool(need)
        return argument in (part(self.schemas[tool], "properties") or DOCUMENTED[tool].split())

    def requires(self, need: str, argument: str) -> bool:
        return argument in self.schemas[self._tool(need)].get("required", ())

    async def call(self, name: str, need: str, **wanted: Any) -> Row:
        """Arguments that the tool does not have are left out."""
        tool = self._tool(need)
        arguments, known = {}, part(self.schemas[tool], "properties")
        if self.requires(need, "_client_info"):
            wanted["_client_info"] = {"os": platform.system(), "agent": "Deskhand", "model": "none"}
        for argument, value in {"action": need, **wanted}.items():
            found = next((each for each in (argument, *ALSO_CALLED.get(argument, ())) if self.takes(need, each)), None)
            if found and value not in (None, ""):
                arguments[found] = _written(value, part(known, found))
        return _body(await self._through_the_gate(name, tool, arguments))

    async def pages(self, name: str, need: str, members: Sequence[str], size: int = 20, **wanted: Any) -> list[Row]:
        """All of a list, which is under one of `members`."""
        found: list[Row] = []
        onwards: Row = {}
        for number in range(1, MOST_PAGES + 1):
            page = await self.call(f"{name}{number}", need, page_size=size, **wanted, **onwards)
            listed = rows(page, *members)
            if number > 1 and listed and listed == found[-len(listed) :]:
                break
            found += listed
            if not (onwards := _next_page(page, number)):
                return found
        raise Problem(
            tr("Tencent Meeting's list of {need} does not come to an end, so it cannot be had whole.", need=need)
        )

    def _tool(self, need: str) -> str:
        for tool in TOOLS[need]:
            if tool in self.schemas:
                return tool
        names = tr(" or ").join(TOOLS[need])
        raise Problem(
            tr(
                "{connector} has no tool {names}. If it is off, switch it on on the Connectors page.",
                connector=self.connector,
                names=names,
            )
        )

    async def _listed(self) -> dict[str, Row]:
        tools, probe = self.caller.agent.gate.tools, TOOLS["meetings"][0]
        try:
            await tools.get(self.caller.run, f"{self.connector}__{probe}")
        except StorageProblem:
            raise
        except Problem:  # the gate meets the same, puts it on record and asks for a token that is missing
            if not self._known():
                result = await self._through_the_gate("reach", probe, {})
                if not self._known() and (result.trouble or result.outcome == "denied"):
                    _body(result)
        return self._known()

    def _known(self) -> dict[str, Row]:
        return {
            name: tool.schema.parameters
            for names in TOOLS.values()
            for name in names
            for shelf in self.caller.agent.gate.tools.shelves
            if (tool := shelf.known(f"{self.connector}__{name}"))
        }

    async def _through_the_gate(self, name: str, tool: str, arguments: Row) -> Result:
        step, tool = f"{self.step}/{name}", f"{self.connector}__{tool}"
        return await self.caller.call(step, tool, arguments, self.why, optional=self.optional, doing=DOING)


def _written(value: Any, schema: Row) -> Any:
    """Older tools take times as seconds, and numbers as text."""
    kinds = str([each.get("type") for each in (schema, *rows(schema, "anyOf", "oneOf"))])
    worded, numbered = "string" in kinds, "integer" in kinds or "number" in kinds
    if isinstance(value, datetime):
        about = text(schema, "description")
        counted = (numbered and not worded) or re.search(r"(?i)时间戳|秒|timestamp|seconds", about)
        if "ISO" in about or not counted:
            return value.astimezone(BEIJING).isoformat(timespec="seconds")
        value = int(value.timestamp())
    if isinstance(value, int):
        value = min(value, schema["maximum"]) if isinstance(schema.get("maximum"), int) else value
        return str(value) if worded and not numbered else value
    return int(value) if numbered and not worded and str(value).isdecimal() else value


def _next_page(page: Row, number: int) -> Row:
    """The arguments that ask for it, in all three ways."""
    last = text(page, "total_page")
    if not page.get("has_more", page.get("has_remaining", last.isdecimal() and number < int(last))):
        return {}
    return {"page_token": text(page, "next_page_token"), "pos": text(page, "next_pos"), "page": number + 1}


def _body(result: Result) -> Row:
    """The connector has taken the reply out of its wrapping, and seen the errors that have a status."""
    words = for_the_person(result)
    if result.outcome == "denied":
        raise (Problem if not result.refused else NotInPlan if NOT_IN_PLAN in words else Closed)(words)
    if result.outcome != "allowed":
        if result.needs_sign_in:
            raise NoToken(words)
        codes = re.findall(r"""code\W{0,4}(\d+)""", words)
        raise next((FAULTS[code] for code in codes if code in FAULTS), Unanswered)(words)
    try:
        body = json.loads(result.text)
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise Unanswered(tr("Tencent Meeting answered in a form that Deskhand does not know."))
    if (code := text(body, "code")) not in ("", "0", "200"):
        raise FAULTS.get(code, Unanswered)(
            tr("Tencent Meeting says: {body} ({code})", body=text(body, "message", "msg")[:200], code=code)
        )
    return part(body, "data") or body
