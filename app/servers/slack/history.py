"""One page of a channel or thread. Of its messages, only people's leave the server."""

from datetime import datetime
from typing import Any

from app.base.problem import Problem
from app.protocol.servers import Failure
from app.protocol.slack import is_no_person, line_of, stamp_of
from app.servers.slack.api import PAGE, Api, Page, next_cursor
from app.servers.slack.people import People, shown


async def fetch(api: Api, channel: str, thread: str, oldest: str, latest: str, cursor: str) -> Page:
    method = "conversations.replies" if thread else "conversations.history"
    bounds = {"oldest": _bound(oldest), "latest": _bound(latest)}
    try:
        page = await api.call(method, channel=channel, ts=thread, cursor=cursor, limit=PAGE, **bounds)
    except Failure as failure:
        if "thread_not_found" not in str(failure):
            raise
        return {"messages": []}  # it has been deleted, replies and all
    return page | {"messages": [each for each in page["messages"] if each.get("ts") != thread]}  # each page repeats it


async def messages_on(page: Page, people: People) -> dict[str, Any]:
    lines = [line for each in page["messages"] if (line := line_of(each, lambda author: False))]
    users = await people.by_id(line["author"] for line in lines)
    bots = {id for id, user in users.items() if is_no_person(user)}
    return {
        "messages": sorted((line for line in lines if line["author"] not in bots), key=lambda line: line["ts"]),
        "people": [shown(user) for id, user in users.items() if id not in bots],
        "cursor": next_cursor(page),
    }


def threads_on(page: Page) -> dict[str, Any]:
    """People also answer a bot, and replies outlast a first message that is deleted."""
    begun = [each for each in page["messages"] if each.get("reply_count")]
    threads = [{"ts": each["ts"], "latest_reply": each.get("latest_reply", "")} for each in begun]
    return {"threads": threads, "cursor": next_cursor(page)}


def _bound(given: str) -> str:
    if not (given := given.strip()) or stamp_of(given):
        return stamp_of(given)
    try:
        moment = datetime.fromisoformat(given)
        return f"{max(0, int(moment.timestamp()))}.{moment.microsecond:06}"
    except (ValueError, OverflowError):
        raise Problem("Give a bound as an ISO time or as Slack's ts, such as 1798700000.000200.") from None
