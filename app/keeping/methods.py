"""What a view can ask about the person's data."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from app.base.background import Background
from app.base.language import tr
from app.base.problem import Problem
from app.identity.secrets import Secrets
from app.keeping import terms
from app.keeping.erasing import remove_keys
from app.keeping.export import export
from app.keeping.inventory import is_shared
from app.keeping.order import Order
from app.projects.ground import Ground
from app.projects.projects import Projects
from app.protocol import keeping as wire
from app.protocol.events import Changed
from app.protocol.tasks import Effect

REPLY_SECONDS = 0.1
"""For the reply to leave, before the daemon ends."""
LONGEST_DAYS = 36500


@dataclass
class DataMethods:
    ground: Ground
    secrets: Secrets
    projects: Callable[[], Projects]
    halt: Callable[[], Awaitable[None]]
    """No task runs in this daemon any more, and its owner stays who it is."""
    revoke: Callable[[], Awaitable[list[str]]]
    restart: Callable[[], None]
    _exports: set[threading.Event] = field(default_factory=set)
    _works: Background = field(default_factory=Background)

    async def describe(self, request: wire.DescribeData) -> wire.Holdings:
        ground, owner = self.ground, self.ground.session.owner()
        ((count,),) = ground.database.all("SELECT count(*) FROM conversations WHERE owner = ?", owner)
        return wire.Holdings(
            name=ground.session.name() or owner,
            conversations=count,
            terms=[*terms.terms(ground.settings.last_good()).values()],
            stays=terms.stays(ground),
        )

    async def keep(self, request: wire.SetKeep) -> wire.Holdings:
        """Without days, things are kept for as long as they may be."""
        with self.ground.calls.own_command("set_keep", Effect.CONFIGURE, sort=request.sort, days=request.days):
            term = terms.terms(self.ground.settings.read())[request.sort]
            least, most = term.least or 1, int(term.most or LONGEST_DAYS)
            if request.days is not None and not least <= request.days <= most:
                raise Problem(tr("These can be kept for {least} to {most} days.", least=least, most=most))
            self.ground.settings.change({("keep", f"{request.sort}_days"): request.days})
        return await self.describe(wire.DescribeData())

    async def export(self, request: wire.ExportData) -> wire.Exported:
        with self.ground.calls.own_command("export_data", Effect.WRITE, path=request.path):
            if self._exports:
                raise Problem(tr("An export is under way already."))
            self._exports.add(stopped := threading.Event())
            try:
                return await export(self.ground, self.projects, request.path, stopped)
            finally:
                self._exports.remove(stopped)

    async def stop_export(self, request: wire.StopExport) -> None:
        for stopped in self._exports:
            stopped.set()

    async def erase(self, request: wire.EraseData) -> list[str]:
        if not wire.confirms(request.confirmation):
            raise Problem(tr("Nothing was erased. Type “{word}” to confirm.", word=tr("erase")))
        if self._exports:
            raise Problem(tr("Nothing was erased, since an export is under way. Wait for its end, or stop it."))
        self.ground.settings.read()  # without the policy, nobody knows what must stay
        return await asyncio.shield(self._works.start(self._order()))

    async def _order(self) -> list[str]:
        ground = self.ground
        await self.halt()
        try:
            owner, stays, vault = ground.session.owner(), terms.stays(ground), ground.session.vault
            stored = [name for (name,) in ground.database.all("SELECT name FROM secrets")]
            providers = [] if is_shared(owner, ground.database.all) else stored
            keys = [name for name in providers if not name.startswith("vault/")] + [vault.key_name]
            order = Order(
                owner=owner, audit_from=terms.audit_from(ground), costs_from=terms.costs_from(ground), keys=keys
            )
            order.write(ground.paths)
            ground.publish(Changed(what="erased"))
            with suppress(Problem):  # the tokens go all the same
                stays += await self.revoke()
            if not await remove_keys(self.secrets, keys):
                stays.append(tr("The keyring did not let go of your keys. Unlock it, and erase your data again."))
            order.model_copy(update={"keys": []}).write(ground.paths)
            return stays
        finally:
            asyncio.get_running_loop().call_later(REPLY_SECONDS, self.restart)
