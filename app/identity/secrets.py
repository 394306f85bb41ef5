"""Secrets, which rest in the operating system's keyring. They belong to the installation; a person's are in a vault."""

import asyncio
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from app.base.database import Database
from app.base.problem import Problem
from app.protocol.health import Finding

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

Value = TypeVar("Value")

UNLOCK_SECONDS = 45
LOCKED = "Your keyring is locked. Unlock it, then try again."
INSTALL = "Install one (`sudo apt install gnome-keyring`), then log out and in again."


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
                    value := await _in_keyring(lambda keyring: keyring.get_password(self._service, entry))
                ):
                    self._read[entry] = value
        return self._read.get(entry)

    async def check(self) -> None:
        """Fails as storing a secret would."""
        async with self._turn:
            await _in_keyring(lambda keyring: keyring.get_password(self._service, self._entry("none")))

    async def set(self, name: str, value: str) -> None:
        entry = self._entry(name)
        async with self._turn:
            await _in_keyring(lambda keyring: keyring.set_password(self._service, entry, value))
        self._read[entry] = value
        self._database.run("INSERT OR IGNORE INTO secrets VALUES (?, ?)", self._owner(), name)

    async def remove(self, name: str) -> None:
        entry = self._entry(name)
        if await self.get(name):
            await _in_keyring(lambda keyring: keyring.delete_password(self._service, entry))
        self._read.pop(entry, None)
        self._database.run("DELETE FROM secrets WHERE owner = ? AND name = ?", self._owner(), name)

    def _entry(self, name: str) -> str:
        return f"{self._owner()}/{name}"


def cleaned(key: str) -> str:
    """Keys are pasted with spaces and line ends around them."""
    key = key.strip()
    if not (key and key.isascii() and key.isprintable()):
        raise Problem("That is not a key: it is empty, or holds a line break or an unusual character. Copy it again.")
    return key


async def keyring_finding() -> Finding:
    """Raises no unlock dialog."""
    try:
        locked = await _in_keyring(lambda _: _locked(), seconds=5)
    except Problem:
        detail = "No keyring answers, so no key, token or sign-in can be stored."
        return Finding(topic="keyring", ok=False, detail=detail, fix=INSTALL)
    if locked:
        return Finding(topic="keyring", ok=False, detail="The keyring is locked.", fix="Unlock it when asked.")
    return Finding(topic="keyring", ok=True, detail="The keyring is open.")


def _locked() -> bool:
    if sys.platform == "linux":
        import secretstorage

        with secretstorage.dbus_init() as bus:
            return secretstorage.Collection(bus).is_locked()
    else:
        return False


def _backend() -> "KeyringBackend":
    """Named outright, since keyring's own choice could be a plug-in that stores plain text."""
    if sys.platform == "win32":
        from keyring.backends.Windows import WinVaultKeyring as Keyring
    elif sys.platform == "darwin":
        from keyring.backends.macOS import Keyring
    else:
        from keyring.backends.SecretService import Keyring
    backend: Callable[[], KeyringBackend] = Keyring
    return backend()


async def _in_keyring(use: Callable[["KeyringBackend"], Value], seconds: float = UNLOCK_SECONDS) -> Value:
    """In a thread of its own and with a deadline, because a locked keyring blocks on its dialog."""
    outcome: Future[Value] = Future()
    outcome.set_running_or_notify_cancel()

    def work() -> None:
        from keyring.errors import KeyringLocked

        try:
            outcome.set_result(use(_backend()))
        except KeyringLocked:
            outcome.set_exception(Problem(LOCKED))
        except Exception:  # each back end fails in its own way
            outcome.set_exception(Problem(f"No keyring answers, and Deskhand keeps keys nowhere else. {INSTALL}"))

    threading.Thread(target=work, daemon=True).start()
    try:
        return await asyncio.wait_for(asyncio.wrap_future(outcome), seconds)
    except TimeoutError:
        raise Problem(LOCKED) from None
