"""Who is behind an id."""

from collections.abc import Iterable
from typing import Any

from app.protocol.servers import Failure
from app.protocol.slack import is_no_person, names_of
from app.servers.slack.api import Api, Page


class People:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._known: dict[str, Page | None] = {}
        """So that a call which a rate limit has interrupted goes on with the rest."""

    async def by_id(self, ids: Iterable[str]) -> dict[str, Page]:
        """Without those whom Slack does not show, such as some from another company."""
        wanted = sorted(set(ids))
        for id in wanted:
            if id not in self._known:
                self._known[id] = await self._look_up(id)
        return {id: user for id in wanted if (user := self._known[id])}

    async def by_name(self, name: str) -> list[Page]:
        words = name.strip().removeprefix("@").casefold().split()

        def fits(user: Page) -> bool:
            known_as = " ".join([user["id"], *names_of(user)]).casefold()
            return not user.get("deleted") and all(word in known_as for word in words)

        return await self._api.find("users.list", "members", fits, about=name)

    async def _look_up(self, id: str) -> Page | None:
        try:
            user: Page = (await self._api.call("users.info", user=id))["user"]
        except Failure as failure:
            if "user_not_found" in str(failure) or "user_not_visible" in str(failure):
                return None
            raise
        return user


def shown(user: Page) -> dict[str, Any]:
    name, *others = names_of(user) or [user["id"]]
    return {"id": user["id"], "name": name, "also": others, "bot": is_no_person(user)}
