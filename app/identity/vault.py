"""A person's tokens: one file each, encrypted under a key that rests in the keyring.

They are not in the keyring themselves, because Windows takes no entry of their length, and because removing one
folder and one key then erases them all. A file is a version byte, a nonce and AES-256-GCM over the value.
"""

import asyncio
import hashlib
import os
import shutil
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from app.base.database import storage_problem
from app.base.durable import sync_folder, write_durably
from app.base.language import tr
from app.base.paths import make_private
from app.base.problem import Problem
from app.identity.secrets import Secrets

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

VERSION = b"\x01"
NONCE_BYTES = 12
SHORTEST_SECRET = 8
"""A shorter value, such as "true", would be masked all over."""
MOST_KNOWN = 200


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


class Vault:
    """A secret has a group, such as its connector, and a name."""

    def __init__(self, vaults: Path, keyring: Secrets, owner: str) -> None:
        self._folder = vaults / _digest(owner)
        self._keyring = keyring
        self.key_name = f"vault/{self._folder.name}"
        self._cipher: AESGCM | None = None
        self._opening = asyncio.Lock()
        self._erased = False
        self.known: deque[str] = deque(maxlen=MOST_KNOWN)
        """The values that were used lately, for masking."""

    def note(self, secret: str) -> str:
        if len(secret) >= SHORTEST_SECRET:
            with suppress(ValueError):
                self.known.remove(secret)
            self.known.append(secret)
        return secret

    def has(self, group: str, name: str | None = None) -> bool:
        """Asks no keyring."""
        return (self._path(group, name) if name else self._folder / _digest(group)).exists()

    async def get(self, group: str, name: str) -> str | None:
        """What was written under a key that the keyring has lost counts as missing."""
        if not self.has(group, name):
            return None
        from cryptography.exceptions import InvalidTag

        cipher = await self.open()
        try:
            stored = self._path(group, name).read_bytes()
            if stored[:1] > VERSION:
                raise Problem(tr("Your tokens were stored by a newer Deskhand. Install that version again."))
            nonce, sealed = stored[1 : 1 + NONCE_BYTES], stored[1 + NONCE_BYTES :]
            return cipher.decrypt(nonce, sealed, f"{group}/{name}".encode()).decode()
        except (FileNotFoundError, InvalidTag, ValueError):
            return None

    async def set(self, group: str, name: str, value: str | None) -> None:
        """None removes it. Once the vault is open, this gives way to no other task."""
        path = self._path(group, name)
        if value is None:
            path.unlink(missing_ok=True)
            return
        cipher, nonce = await self.open(), os.urandom(NONCE_BYTES)
        try:
            self._make(path.parent)
            write_durably(path, VERSION + nonce + cipher.encrypt(nonce, value.encode(), f"{group}/{name}".encode()))
        except OSError as error:
            raise storage_problem(path, error) from error

    def folder(self, group: str, name: str) -> Path:
        """For a program that stores the person's sign-in itself. It goes when the group or the vault does."""
        if self._erased:
            raise Problem(tr("You have signed out."))
        path = self._path(group, name)
        try:
            self._make(path.parent, path)
        except OSError as error:
            raise storage_problem(path, error) from error
        return path

    async def open(self) -> "AESGCM":
        if self._cipher is None:
            from cryptography.hazmat.primitives.ciphers.aead import AESGCM

            async with self._opening:
                if not (key := await self._keyring.get(self.key_name)):
                    await self._keyring.set(self.key_name, key := os.urandom(32).hex())
                self._cipher = AESGCM(bytes.fromhex(key))
        if self._erased:
            raise Problem(tr("You have signed out."))
        return self._cipher

    def drop(self, group: str) -> None:
        if self.has(group):
            shutil.rmtree(self._folder / _digest(group))

    def drop_for_everyone(self, group: str) -> None:
        for folder in self._folder.parent.glob(f"*/{_digest(group)}"):
            shutil.rmtree(folder)

    def erase(self) -> None:
        """Works with a locked keyring too. Nothing that is still under way can write here afterwards."""
        self._erased = True
        if self._folder.exists():
            shutil.rmtree(self._folder)
            sync_folder(self._folder.parent)

    async def erase_key(self) -> None:
        with suppress(Problem):  # it opens nothing any more
            await self._keyring.remove(self.key_name)

    def _make(self, *inner: Path) -> None:
        for folder in (self._folder.parent, self._folder, *inner):
            if not folder.exists():
                make_private(folder)
                sync_folder(folder.parent)

    def _path(self, group: str, name: str) -> Path:
        return self._folder / _digest(group) / _digest(name)
