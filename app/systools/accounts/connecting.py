"""Adding an account, or giving it a new secret. Nothing is stored before it has been seen to work."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

from app.agent.tools import CutOff, NeedsSignIn
from app.base.language import tr
from app.base.problem import Problem
from app.identity.invitations import Invite
from app.protocol.accounts import IN_BROWSER, KINDS, AddAccount, Connected, RenewAccount
from app.systools.accounts import oauth, typed
from app.systools.accounts.accounts import CLIENT_SECRET, SECRET, Accounts, group
from app.systools.bench import Bench
from app.systools.mail.addresses import checked, one_line


@dataclass(frozen=True)
class Connecting:
    bench: Bench
    accounts: Accounts

    async def add(self, request: AddAccount, invite: Invite) -> None:
        wanted = [typed.described(each, self.bench.guard) for each in typed.parted(request)]
        await self._connect(wanted, request.client_secret.strip() or None, invite)

    async def renew(self, request: RenewAccount, invite: Invite) -> None:
        account, secret = self.accounts.get(request.name), ""
        if account.kind not in IN_BROWSER and not account.file:
            secret = (typed.feed if account.kind == "ics" else typed.password)(request.secret)
        client_secret = await self.bench.session.vault.get(group(account), CLIENT_SECRET)
        await self._connect([(account, secret)], client_secret, invite)

    async def _connect(self, wanted: list[tuple[Connected, str]], client_secret: str | None, invite: Invite) -> None:
        session = self.bench.session
        owner, vault = session.owner(), session.vault
        if not all(account.file for account, _ in wanted):
            await vault.open()  # before the person goes to the trouble
        tried = [(account, await self._tried(account, secret, client_secret, invite)) for account, secret in wanted]
        for account, secret in tried:
            earlier = await self._same_as(account, secret)
            if session.owner() != owner:
                raise Problem(tr("Somebody else has signed in to Deskhand meanwhile. Add the account again."))
            account.id, account.lapsed = earlier.id if earlier else account.id, False
            name = account.name or (earlier.name if earlier else _named(account, secret))
            account.name = self._free_name(account, name)
            await vault.set(group(account), SECRET, secret or None)
            await vault.set(group(account), CLIENT_SECRET, client_secret)
            self.accounts.store(account)
        self.bench.signed_in()

    async def _tried(self, account: Connected, secret: str, client_secret: str | None, invite: Invite) -> str:
        """Gives the secret to keep."""
        for each in filter(None, (secret, client_secret)):
            self.bench.session.vault.note(each)
        try:
            if account.kind in IN_BROWSER:
                return await self._signed_in(account, client_secret, invite)
            if account.imap:
                from app.systools.mail.imap import try_account as try_mail

                await try_mail(account, secret)
            if account.has_calendar:
                from app.systools.calendar.trial import try_account as try_calendar

                await try_calendar(self.bench, self.accounts, account, secret)
        except NeedsSignIn:
            raise Problem(tr("The service did not let you in. Check what you entered, and try again.")) from None
        except CutOff as error:
            raise Problem(str(error)) from None
        return secret

    async def _signed_in(self, account: Connected, client_secret: str | None, invite: Invite) -> str:
        """Fills in whose account it is, and gives the refresh token."""
        issued = await oauth.sign_in(account, client_secret, invite)
        known = any(each.id == account.id for each in self.accounts.all())
        trial = account.model_copy(update={"id": f"trial/{account.id}"})  # no task meets a token that is unchecked
        self.accounts.refresher.hold(trial, issued)
        try:
            async with self.accounts.api(trial) as api:
                if account.kind == "microsoft":
                    me = await api.get("/v1.0/me", **{"$select": "displayName,mail"})
                    address, full_name = me.get("mail"), me.get("displayName")
                else:
                    address, full_name = (await api.get("/gmail/v1/users/me/profile")).get("emailAddress"), ""
        finally:
            self.accounts.refresher.forget(trial)
        if not address:
            raise Problem(
                tr("This account at {kinds} has no mailbox. Sign in with one that has.", kinds=KINDS[account.kind])
            )
        if known and address.casefold() != account.address.casefold():
            raise Problem(
                tr(
                    "You signed in as {address}, and this account is {address2}. Sign in as that.",
                    address=address,
                    address2=account.address,
                )
            )
        account.address, account.full_name = checked(address), account.full_name or one_line(full_name or "")
        await self.accounts.refresher.settle()
        if earlier := await self._same_as(account, ""):
            self.accounts.refresher.forget(earlier)
        return issued.refresh_token or ""

    async def _same_as(self, account: Connected, secret: str) -> Connected | None:
        def identity(it: Connected) -> tuple[str, ...]:
            place = it.imap.host if it.imap else it.caldav or it.file
            return it.kind, (it.user or it.address).casefold(), place

        stored = self.accounts.all()
        if found := next((each for each in stored if each.id == account.id), None):
            return found
        for each in stored:
            is_feed = each.kind == "ics" and not each.file
            if identity(each) == identity(account) and (
                not is_feed or await self.bench.session.vault.get(group(each), SECRET) == secret
            ):
                return each
        return None

    def _free_name(self, account: Connected, wanted: str) -> str:
        taken = {each.name.casefold() for each in self.accounts.all() if each.id != account.id}
        names = (wanted if number == 1 else f"{wanted} ({number})" for number in count(1))
        return next(name for name in names if name.casefold() not in taken)


def _named(account: Connected, secret: str) -> str:
    if account.kind == "ics":
        return Path(account.file).stem or urlsplit(secret).hostname or tr("Feed")
    return (
        tr("Calendar of {address}", address=account.address or account.user)
        if account.kind == "caldav"
        else account.address
    )
