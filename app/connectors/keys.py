"""The secrets that a person has entered for one connector: which are missing, their values, and hiding them."""

import re

from app.agent.masking import without
from app.agent.tools import NeedsSignIn
from app.base.language import tr
from app.base.phrases import and_joined
from app.connectors.secrecy import is_credential, is_random
from app.connectors.server import Server
from app.identity.session import Session
from app.identity.vault import SHORTEST_SECRET


class Keys:
    def __init__(self, server: Server, session: Session) -> None:
        self._server, self._session = server, session
        self.vault = session.vault
        """That of the person for whom the connector was made, also once another has signed in."""
        self._given_out: set[str] = set()

    def hide(self, text: str) -> str:
        """A server may repeat a secret, which must reach neither the model nor the database."""
        return without(text, [*self._given_out, *self._session.known()])

    def lack(self) -> NeedsSignIn | None:
        """Asks no keyring."""
        server = self._server
        missing = [name for name in server.needed_secrets if not self.vault.has(server.group, server.slot(name))]
        return self._lacking(missing) if missing else None

    async def values(self) -> dict[str, str]:
        server, secrets = self._server, {}
        for name in server.needed_secrets:
            if (value := await self.vault.get(server.group, server.slot(name))) is None:
                raise self._lacking([name])
            secrets[name] = value
            secret = re.sub(r"(?i)^(bearer|basic) +", "", value)
            if is_credential(name, value) and len(secret) >= SHORTEST_SECRET:
                self._given_out.add(secret)
                if is_random(secret):  # one that is a word, such as "postgres", stands in many a text
                    self.vault.note(secret)
        return secrets

    def _lacking(self, secrets: list[str]) -> NeedsSignIn:
        return NeedsSignIn(
            tr(
                "{name} needs your {secrets}.",
                name=self._server.name,
                secrets=and_joined(tr("token") if each == "token" else each for each in secrets),
            ),
            self._server.lack_of(secrets),
        )
