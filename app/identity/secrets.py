"""Secrets, which rest in the operating system's keyring. They belong to the installation; a person's are in a vault."""

import asyncio
import sys
from collections.abc import Callable

from app.base.database import Database
from app.base.language import tr, tr_later
from app.base.problem import Problem
from app.identity.keyring import INSTALL, in_keyring
from app.protocol.health import Finding


class Secrets:
    def __init__(self, database: Database, scope: str, owner: Callable[[], str]) -> None:
        self._database = database
        self._service = f"deskhand-{scope}"
        self._owner = owner
        self._read: dict[str, str] = {}
        self._turn = asyncio.Lock()  # so there is never more than one unlock dialog

    def known(self) -> list[str]:
        """The values that this process has seen, for masking."""
        return list(self._read.values())

    def has(self, name: str) -> bool:
        return bool(self._database.one("SELECT 1 FROM secrets WHERE owner = ? AND name = ?", self._owner(), name))

    async def get(self, name: str) -> str | None:
        entry = self._entry(name)
        if entry not in self._read and self.has(name):  # or it would wait behind another's unlock dialog
            async with self._turn:
                if entry not in self._read and (
                    value := await in_keyring(lambda keyring: keyring.get_password(self._service, entry))
                ):
                    self._read[entry] = value
        return self._read.get(entry)

    async def check(self) -> None:
        """Fails as storing a secret would."""
        async with self._turn:
            await in_keyring(lambda keyring: keyring.get_password(self._service, self._entry("none")))

    async def set(self, name: str, value: str) -> None:
        entry = self._entry(name)
        async with self._turn:
            await in_keyring(lambda keyring: keyring.set_password(self._service, entry, value))
        self._read[entry] = value
        self._database.run("INSERT OR IGNORE INTO secrets VALUES (?, ?)", self._owner(), name)

    async def remove(self, name: str) -> None:
        entry = self._entry(name)
        if await self.get(name):
            await in_keyring(lambda keyring: keyring.delete_password(self._service, entry))
        self._read.pop(entry, None)
        self._database.run("DELETE FROM secrets WHERE owner = ? AND name = ?", self._owner(), name)

    def _entry(self, name: str) -> str:
        return f"{self._owner()}/{name}"


def cleaned(key: str) -> str:
    """Keys are pasted with spaces and line ends around them."""
    key = key.strip()
    if not (key and key.isascii() and key.isprintable()):
        raise Problem(
            tr("That is not a key: it is empty, or holds a line break or an unusual character. Copy it again.")
        )
    return key


async def keyring_finding() -> Finding:
    """Raises no unlock dialog."""
    try:
        locked = await in_keyring(lambda _: _locked(), seconds=5)
    except Problem:
        detail = tr("No keyring answers, so no key, token or sign-in can be stored.")
        return Finding(topic=tr_later("keyring"), ok=False, detail=detail, fix=INSTALL)
    if locked:
        return Finding(
            topic=tr_later("keyring"), ok=False, detail=tr("The keyring is locked."), fix=tr("Unlock it when asked.")
        )
    return Finding(topic=tr_later("keyring"), ok=True, detail=tr("The keyring is open."))


def _locked() -> bool:
    if sys.platform == "linux":
        import secretstorage

        with secretstorage.dbus_init() as bus:
            return secretstorage.Collection(bus).is_locked()
    else:
        return False
