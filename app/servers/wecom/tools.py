"""The tools of the WeCom server. A new one is a method here, and its name in `reads` or `sends`."""

from collections.abc import Callable
from datetime import date, timedelta, timezone
from typing import Any

from app.base.inert import for_wecom
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.servers import Failure
from app.servers.times import earliest
from app.servers.wecom.errors import PAUSE, TOO_OFTEN, failure_of
from app.servers.wecom.program import MISSING, SIGNED_OUT, Program, find
from app.servers.wecom.robot import Robots

BEIJING = timezone(timedelta(hours=8))
MOST_PAGES = 25


class WeCom:
    def __init__(self, robots: Robots, program: Program) -> None:
        self._robots, self.program = robots, program
        self.reads: list[Callable[..., Any]] = [self.status, self.list_groups, self.find_people, self.find_todos]
        self.sends: list[Callable[..., Any]] = [self.post_message, self.create_todo]

    async def status(self) -> dict[str, Any]:
        """Say whether WeCom to-dos and the search for people can be used, and if not, what to do."""
        try:
            signed_in = await self.program.signed_in() if find() else None
        except Problem as problem:
            return {"todos": "missing", "about": str(problem)}
        if signed_in is None:
            return {"todos": "missing", "about": MISSING}
        if not signed_in:
            return {"todos": "signed out", "about": SIGNED_OUT}
        return {"todos": "ready", "about": tr("You are signed in, so to-dos are created in your name.")}

    async def list_groups(self) -> dict[str, Any]:
        """List the WeCom groups to which a message can be posted."""
        return {"groups": [{"id": name, "name": name} for name in await self._robots.groups()]}

    async def post_message(self, group: str, text: str) -> dict[str, Any]:
        """Post plain text to a WeCom group, by the group's name. It comes from the robot and mentions nobody."""
        if not (text := for_wecom(text)):
            raise Problem("The message is empty.")
        await self._robots.post(group, text)
        return {}

    async def find_people(self, name: str) -> dict[str, Any]:
        """Find colleagues in WeCom by name, alias or pinyin. The search is fuzzy, so check each one."""
        if not name.strip():
            raise Problem("Give a name to look for.")
        # Without that mode only the best few come, and a namesake could be missed.
        reply = await self.program.call("contact users search", {"keywords": [name.strip()], "search_mode": "list"})
        users = {user["userid"]: user for user in reply.get("users") or ()}
        return {"people": [{"id": id, "name": it.get("name", ""), "about": _about(it)} for id, it in users.items()]}

    async def create_todo(self, title: str, description: str = "", owner_id: str = "", due: str = "") -> dict[str, Any]:
        """Create one WeCom to-do. owner_id is an id from find_people, and due is a date, as 2027-01-08."""
        item: dict[str, Any] = {"title": _line(title)}
        if not item["title"]:
            raise Problem("A to-do needs a title.")
        if description := for_wecom(description):
            item["description"] = description
        if owner_id:
            item["follower_ids"] = [owner_id]
        if due:
            item["deadline"] = {"type": "date", "value": _date(due)}
        match (await self.program.call("todo create", {"items": [item]})).get("items"):
            case [{"success": True, "todo_id": str(id)}] if id:
                return {"id": id}
            case [{"success": False} as made] if made.get("errcode") in TOO_OFTEN:
                raise Failure("passing", str(failure_of(made)), PAUSE)
            case [{"success": False} as made]:
                raise failure_of(made)
        raise Failure("unknown", tr("WeCom's answer does not say whether the to-do was created."))

    async def find_todos(self, keyword: str, since: str) -> dict[str, Any]:
        """Find your WeCom to-dos, open or finished, that hold these words and were made since an ISO time."""
        if not (keyword := _line(keyword)):
            raise Problem("Give the words to look for.")
        # WeCom does not say in which zone it reads a time, so the earlier reading is taken.
        begin = min(earliest(since).astimezone(zone).strftime("%Y-%m-%d %H:%M:%S") for zone in (BEIJING, None))
        query = {"keywords": [keyword], "create_begin_time": begin, "status_filter": ["proceed", "finished"]}
        found: dict[str, dict[str, str]] = {}
        cursor: dict[str, str] = {}
        for _ in range(MOST_PAGES):
            page = await self.program.call("todo list", {**query, "limit": 20, **cursor})
            for todo in page.get("items") or ():  # WeCom matches the words in any order
                texts = {part: todo.get(part) or "" for part in ("title", "description")}
                if any(keyword in " ".join(text.split()) for text in texts.values()):
                    found[todo["todo_id"]] = {"id": todo["todo_id"], **texts}
            if not page.get("has_more"):
                return {"todos": [*found.values()]}
            cursor = {"cursor": page["next_cursor"]}
        raise Problem("Too many to-dos have these words. Give more of them, or a later time.")


def _line(text: str) -> str:
    return " ".join(for_wecom(text).split())


def _date(text: str) -> str:
    try:
        return date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        raise Problem("Give `due` as a date, such as 2027-01-08.") from None


def _about(user: dict[str, Any]) -> str:
    """What tells namesakes apart."""
    facts = user.get("alias"), user.get("position"), *(user.get("departments") or ()), user.get("email")
    return ", ".join(str(each) for each in facts if each)
