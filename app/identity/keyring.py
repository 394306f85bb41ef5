"""The way to the operating system's keyring."""

import asyncio
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from app.base.language import tr
from app.base.problem import Problem

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

Value = TypeVar("Value")

UNLOCK_SECONDS = 45
LOCKED = tr("Your keyring is locked. Unlock it, then try again.")
INSTALL = tr("Install one (`sudo apt install gnome-keyring`), then log out and in again.")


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


async def in_keyring(use: Callable[["KeyringBackend"], Value], seconds: float = UNLOCK_SECONDS) -> Value:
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
            outcome.set_exception(
                Problem(tr("No keyring answers, and Deskhand keeps keys nowhere else. {install}", install=INSTALL))
            )

    threading.Thread(target=work, daemon=True).start()
    try:
        return await asyncio.wait_for(asyncio.wrap_future(outcome), seconds)
    except TimeoutError:
        raise Problem(LOCKED) from None
