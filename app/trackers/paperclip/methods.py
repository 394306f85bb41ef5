"""Choosing between Paperclip and the own tracker."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from unicodedata import normalize
from urllib.parse import urlsplit

from app.base.language import tr
from app.base.problem import Problem
from app.base.web import is_private
from app.identity.session import SIGNED_OUT
from app.protocol.events import Changed
from app.protocol.paperclip import Company, Connection, GetPaperclip, UsePaperclip
from app.protocol.staff import folded
from app.protocol.tasks import Effect
from app.trackers.ground import Ground

NO_ADDRESS = tr("That is no address. Write the one at which you open Paperclip, such as http://localhost:3100.")


@dataclass(frozen=True)
class PaperclipMethods:
    """The client is imported only where Paperclip is used."""

    ground: Ground

    async def connection(self, request: GetPaperclip) -> Connection:
        if not (settings := self.ground.settings.read().team.paperclip):
            return Connection()
        from app.trackers.paperclip.rows import Firm
        from app.trackers.paperclip.tracker import PaperclipTracker

        company = (tracker := PaperclipTracker.of(settings, self.ground.session)).company
        try:
            return Connection(url=settings.url, company=(await company.api.get(Firm, company.path)).name)
        except Problem as problem:
            return Connection(url=settings.url, company=settings.company, problem=str(problem))
        finally:
            await tracker.close()

    async def use(self, request: UsePaperclip) -> Connection:
        from app.trackers.paperclip.tracker import VAULT_GROUP

        ground, vault = self.ground, self.ground.session.vault
        if ground.session.signed_out:
            raise Problem(SIGNED_OUT)
        if not request.url.strip():
            with ground.calls.own_command("use_own_tracker", Effect.CONFIGURE):
                ground.settings.change({("team", "paperclip"): None})
                vault.drop(VAULT_GROUP)
            ground.changed()
            return Connection()
        (url, page), key = _address(request.url), vault.note(_key(request.token))
        with ground.calls.own_command("use_paperclip", Effect.CONFIGURE, url=url, company=request.company):
            found = await self._companies(url, key, request.company, page)
            if len(found) > 1:
                return Connection(companies=found)
            if key:
                await vault.set(VAULT_GROUP, url, key)
            ground.settings.change({("team", "paperclip"): {"url": url, "company": found[0].id}})
        if key:  # the file may be as it was, but what failed with the old key is now worth another try
            ground.publish(Changed(what="settings"))
        ground.changed()
        return Connection(url=url, company=found[0].name)

    async def _companies(self, url: str, key: str, wanted: str, page: str) -> list[Company]:
        """Those that can be meant, of which there is at least one."""
        from app.trackers.paperclip.api import Api
        from app.trackers.paperclip.rows import Firm, Health
        from app.trackers.paperclip.tracker import stored_key

        async def given(value: str) -> str:
            return value

        # Whatever else may be at a mistyped address gets no key.
        stranger = Api(url, partial(given, ""))
        api = Api(url, partial(given, key) if key else partial(stored_key, self.ground.session, url))
        try:
            await stranger.get(Health, "/health")
            firms = await api.get(list[Firm], "/companies", scope="accessible")
        finally:
            await stranger.close()
            await api.close()
        if not (firms := [each for each in firms if each.status != "archived"]):
            raise Problem(tr("You belong to no company in that Paperclip. Make one there, or have yourself invited."))
        if wanted := wanted.strip():
            found = [each for each in firms if folded(wanted) in (folded(each.name), each.id)]
            if not found:
                names = ", ".join(each.name for each in firms)
                raise Problem(
                    tr(
                        "That Paperclip has no company {wanted} for you. There are: {names}.",
                        wanted=wanted,
                        names=names,
                    )
                )
        else:
            found = [each for each in firms if each.issue_prefix == page.upper()] or firms
        return [Company(id=each.id, name=each.name) for each in found]


def _address(typed: str) -> tuple[str, str]:
    """The server, and the first part of the path: a page's address begins with its company's prefix."""
    text = normalize("NFKC", typed).strip().strip("<>\"'")
    if "://" not in text:
        text = f"http://{text}" if is_private(f"http://{text}") else f"https://{text}"
    with suppress(ValueError):
        parts = urlsplit(text)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not re.search(r"\s", text):
            if "@" in parts.netloc:
                raise Problem(tr("Write the address without a name or password. Paperclip takes a board key."))
            if not is_private(text):
                raise Problem(
                    tr(
                        "Over http://, your key and your team's items could be read on the way to another "
                        "computer. Use an address that begins with https://."
                    )
                )
            return f"{parts.scheme}://{parts.netloc.lower()}", parts.path.strip("/").partition("/")[0]
    raise Problem(NO_ADDRESS)


def _key(typed: str) -> str:
    key = re.sub(r"(?i)^bearer\s+", "", typed.strip().strip("\"'\ufeff"))
    if not re.fullmatch(r"[!-~]*", key):
        raise Problem(tr("That is not a board key, which is one word of Latin letters and digits. Copy it again."))
    return key
