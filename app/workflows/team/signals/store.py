"""How far each channel and thread has been read, and the messages that wait to be learnt from."""

import asyncio
import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal, cast

from app.base.database import Database
from app.protocol.slack import Line
from app.protocol.wire import Data
from app.workflows.team.signals.heard import LONGEST_KEPT, MOST_KEPT, Heard, said

HERE = "owner = ? AND channel = ?"
AMONG = "owner = ? AND channel IN (SELECT value FROM json_each(?))"


class Round(Data):
    """One reading of a channel. It belongs to the channel, so that any later task can go on with it."""

    since: str
    """Nothing older is looked at."""
    until: str
    listing: Literal["history", "threads", "replies"] = "history"
    thread: str = ""
    cursor: str = ""
    top: str = ""
    """The newest `ts` of this listing so far. Pages come in any order, so it is a mark only after the last."""
    newest: str = ""
    """That of the whole history."""


class Place(Data):
    channel: str
    name: str
    mark: str = ""
    """The newest message outside threads that has been read. It is Slack's time, since this computer's may be off."""
    looked: str = ""
    """When the last whole round began."""
    round: Round | None = None
    task: str = ""
    """That began the last round."""
    pages: int = 0
    """Of all rounds. It names the steps."""


@dataclass(frozen=True)
class Store:
    database: Database
    owner: str

    def places(self) -> dict[str, Place]:
        rows = self.database.all("SELECT channel, body FROM signal_channels WHERE owner = ?", self.owner)
        return {channel: Place.model_validate_json(body) for channel, body in rows}

    def save(self, place: Place) -> None:
        values = self.owner, place.channel, place.model_dump_json()
        self.database.run(
            "INSERT INTO signal_channels VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body", *values
        )

    def add(self, channel: str, page: dict[str, Any]) -> None:
        names = {each["id"]: json.dumps([each["name"], *each["also"]]) for each in page.get("people", ())}
        for line in page.get("messages", ()):
            self.database.run(
                "INSERT OR REPLACE INTO signal_messages VALUES (?, ?, ?, ?, ?)",
                *(self.owner, channel, line["ts"], names.get(line["author"], "[]"), line["text"][:LONGEST_KEPT]),
            )

    def count(self, channels: Collection[str]) -> int:
        among = self.owner, json.dumps([*channels])
        return int(self.database.all(f"SELECT count(*) FROM signal_messages WHERE {AMONG}", *among)[0][0])

    def note_thread(self, channel: str, ts: str, latest: str, since: str) -> None:
        """It is due if it has a reply that has not been read. One that is new is read from `since` on."""
        self.database.run(
            "INSERT INTO signal_threads VALUES (?, ?, ?, ?, '', 0) ON CONFLICT DO NOTHING",
            self.owner,
            channel,
            ts,
            since,
        )
        self.database.run(
            f"UPDATE signal_threads SET due = 1, latest = max(latest, ?) WHERE {HERE} AND ts = ?"
            " AND (? = '' OR ? > mark)",
            *(latest, self.owner, channel, ts, latest, latest),
        )

    def recall_threads(self, channel: str, since: str) -> None:
        """Those that go on, and began too long ago for a listing to show them."""
        self.database.run(f"UPDATE signal_threads SET due = 1 WHERE {HERE} AND ts <= ?", self.owner, channel, since)

    def due_thread(self, channel: str) -> tuple[str, str] | None:
        """Its `ts` and its mark."""
        row = self.database.one(
            f"SELECT ts, mark FROM signal_threads INDEXED BY signal_threads_due WHERE {HERE} AND due"
            " ORDER BY ts LIMIT 1",
            *(self.owner, channel),
        )
        return (row["ts"], row["mark"]) if row else None

    def finish_thread(self, channel: str, round: Round) -> None:
        """Its latest reply may be a bot's, which no page has shown."""
        self.database.run(
            "UPDATE signal_threads SET due = 0, mark = max(mark, ?, iif(latest < ?, latest, ''))"
            f" WHERE {HERE} AND ts = ?",
            *(round.top, round.until, self.owner, channel, round.thread),
        )

    def drop_threads(self, channel: str, quiet_since: str) -> None:
        self.database.run(f"DELETE FROM signal_threads WHERE {HERE} AND mark < ?", self.owner, channel, quiet_since)

    async def heard(self) -> Heard:
        whole = self._whole()
        rows = self.database.all(
            f"SELECT * FROM signal_messages WHERE {AMONG} ORDER BY ts DESC, channel LIMIT ?",
            *(self.owner, json.dumps(whole), MOST_KEPT),
        )
        messages = await asyncio.to_thread(lambda: [said(row["channel"], cast(Line, row)) for row in rows])
        names = {name for each in {row["names"] for row in rows} for name in json.loads(each)}
        return Heard(self.count(whole), messages, names)

    def erase_heard(self) -> None:
        self.database.erase(f"DELETE FROM signal_messages WHERE {AMONG}", self.owner, json.dumps(self._whole()))

    def forget(self, channels: Collection[str]) -> None:
        """With their threads and messages."""
        if channels:
            self.database.erase(f"DELETE FROM signal_channels WHERE {AMONG}", self.owner, json.dumps([*channels]))

    def _whole(self) -> list[str]:
        """The messages of an unfinished round wait for its end, since it may have to list some of them again."""
        return [id for id, place in self.places().items() if not place.round]
