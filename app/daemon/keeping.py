"""Registers the room that exports, erases and expires data, whose code is imported when it is first needed."""

from collections.abc import Callable
from functools import cached_property

from app.base.clock import local_now
from app.base.database import Database
from app.base.paths import Paths
from app.daemon.account import AccountMethods
from app.daemon.projects import ProjectsWing
from app.daemon.server import Methods, methods_of
from app.identity.secrets import Secrets
from app.keeping.door import Door
from app.projects.ground import Ground


async def finish_erasing(paths: Paths, database: Database) -> None:
    """Before any room is opened, so that none holds or brings back something of what goes."""
    if paths.erasing.exists():
        from app.keeping.erasing import erase

        await erase(paths, database, local_now)


class KeepingWing:
    def __init__(
        self,
        ground: Ground,
        secrets: Secrets,
        projects: ProjectsWing,
        account: AccountMethods,
        restart: Callable[[], None],
    ) -> None:
        self.patrol = Door(ground).patrol
        self._parts = ground, secrets, lambda: projects.room().projects, account.halt, account.revoke, restart

    def methods(self, name: str) -> Methods:
        return self._methods if name.startswith("data.") else {}

    @cached_property
    def _methods(self) -> Methods:
        from app.keeping.methods import DataMethods

        return methods_of(DataMethods(*self._parts))
