"""One person's line to the company's server. Whatever it sends is stored first, and audited."""

import hashlib
import time
from collections.abc import Mapping
from typing import Literal, TypeVar
from uuid import uuid4

from app.base.language import tr
from app.base.problem import Problem
from app.forge.client.line import Call, Line
from app.forge.client.wire import API
from app.forge.usage import wire
from app.identity.account import Expired
from app.projects.audiences import audience
from app.projects.ground import Ground
from app.protocol.events import Changed
from app.protocol.reporting import Parcel, Standing
from app.protocol.tasks import Effect

Value = TypeVar("Value")
Answer = TypeVar("Answer", wire.Receipt, wire.Grant)
Kind = Literal["counts", "budget"]

PATHS: dict[Kind, str] = {"counts": wire.COUNTS, "budget": wire.SHARES}
TOOLS: dict[Kind, str] = {"counts": "report_usage", "budget": "claim_budget"}
WHY = "The company's policy has counts and costs sent to its server."
THEIRS = "owner = ? AND server = ?"


class Link:
    def __init__(self, ground: Ground, server: str) -> None:
        self.ground, self.server = ground, server
        self.key = ground.session.owner(), server
        """The values of `THEIRS`."""
        self._line = Line()
        self._audited: dict[Kind, object] = {}
        ground.database.run(
            "INSERT INTO reporting (owner, server, desktop) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            *(*self.key, uuid4().hex),
        )
        for parcel in self.sent():
            if parcel.outcome is None:  # a kill came before its line in the audit log
                self._close(parcel.kind, parcel.model_copy(update={"outcome": "unknown"}), {}, 0)

    @property
    def standing(self) -> Standing | None:
        """As the server last gave it."""
        row = self.ground.database.one(f"SELECT standing FROM reporting WHERE {THEIRS}", *self.key)
        return Standing.model_validate_json(row[0]) if row and row[0] else None

    async def ask_standing(self) -> Standing:
        return self._note(await self.get(Standing, wire.STANDING))

    async def get(self, shape: type[Value], path: str, query: Mapping[str, str] | None = None) -> Value:
        return await self._line.get(shape, self._entry, Call("GET", path, query=query))

    def parcel(self, body: wire.Counts | wire.Claim) -> Parcel:
        kind: Kind = "counts" if isinstance(body, wire.Counts) else "budget"
        return Parcel(kind=kind, url=self.server + API + PATHS[kind], body=body.model_dump_json())

    async def put(self, shape: type[Answer], body: wire.Counts | wire.Claim) -> Answer:
        await self._entry(None)  # without a token nothing leaves, and nothing is on record as sent
        parcel, began = self.parcel(body).model_copy(update={"time": self.ground.clock()}), time.monotonic()
        self._store(parcel)
        parcel.outcome = "unknown"
        try:
            answer = await self._line.get(shape, self._entry, Call("PUT", PATHS[parcel.kind], body))
            parcel.outcome = "allowed"
        except Problem as problem:
            parcel.outcome, parcel.detail = "failed", str(problem)
            raise
        finally:
            self._close(parcel.kind, parcel, _summary(body), time.monotonic() - began)
        self._note(answer.standing)
        return answer

    def sent(self) -> list[Parcel]:
        rows = self.ground.database.all(
            f"SELECT parcel FROM reporting_sent WHERE {THEIRS} ORDER BY kind DESC", *self.key
        )
        return [Parcel.model_validate_json(text) for (text,) in rows]

    async def close(self) -> None:
        await self._line.close()

    def _store(self, parcel: Parcel) -> None:
        row = *self.key, parcel.kind, parcel.model_dump_json()
        self.ground.database.run("INSERT OR REPLACE INTO reporting_sent VALUES (?, ?, ?, ?)", *row)

    def _close(self, kind: Kind, parcel: Parcel, said: dict[str, object], seconds: float) -> None:
        """A request that only repeats the last one and ends as that did, as while a task waits, adds no line."""
        audit, gist = self.ground.calls.audit, (said, parcel.outcome)
        record = audit.draft(user=self.key[0], tool=TOOLS[kind], effect=Effect.SEND, arguments=said, why=WHY)
        record.targets, record.approved_by, record.detail = [parcel.url], "company policy", parcel.detail
        record.outcome, record.duration_ms = parcel.outcome or "unknown", round(seconds * 1000)
        with audit.recording(*[record] * (self._audited.get(kind) != gist)):
            self._store(parcel)
        self._audited[kind] = gist
        self.ground.publish(Changed(what="reporting"))

    def _note(self, standing: Standing) -> Standing:
        if standing != self.standing:
            update = f"UPDATE reporting SET standing = ? WHERE {THEIRS}"
            self.ground.database.run(update, standing.model_dump_json(), *self.key)
            self.ground.publish(Changed(what="reporting"))
        return standing

    async def _entry(self, refused: str | None) -> tuple[str, str]:
        session = self.ground.session
        if session.owner() != self.key[0]:
            raise Problem(tr("Another person is using Deskhand now."))
        if refused:
            session.tokens.drop(refused)
        try:
            token = await session.tokens.get(audience(self.server, self.ground.settings.last_good()))
        except Expired:
            raise Expired(
                tr("Sign in again to reach your company's server: in the window, or with `deskhand login`.")
            ) from None
        return self.server + API, token


def _summary(body: wire.Counts | wire.Claim) -> dict[str, object]:
    if isinstance(body, wire.Claim):
        return body.model_dump(exclude={"format", "number"})
    digest = hashlib.sha256(body.model_dump_json(include={"tallies"}).encode()).hexdigest()[:16]
    return {"from": str(body.days[0]), "to": str(body.days[-1]), "tallies": len(body.tallies), "digest": digest}
