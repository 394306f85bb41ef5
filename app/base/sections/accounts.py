"""`[login]` and `[connectors.NAME]`."""

import tomllib
from typing import Annotated, Literal, Self
from urllib.parse import parse_qsl, urlsplit

from pydantic import AfterValidator, Field, model_validator

from app.base.language import tr
from app.base.paths import RESOURCES
from app.base.sections import SECRET_NAME, Address, Plain, PrivateAddress, Section, check_preset, secrets_name
from app.base.web import is_private

PRESETS = RESOURCES / "connectors"


class Login(Section):
    """The company's OpenID Connect provider, at which Deskhand is registered as a public client."""

    issuer: PrivateAddress
    client_id: Annotated[str, Field(min_length=1)]
    tokens: Literal["resource", "scope", "exchange"] = "resource"
    """How the provider is asked for one server's token: RFC 8707, that server's scopes as at Entra ID, or RFC 8693."""
    scopes: tuple[str, ...] = ("openid", "profile", "email", "offline_access")
    department_claim: str = "department"
    """Of the ID token. Spending is recorded under its value."""
    redirect_port: Annotated[int, Field(ge=0, le=65535)] = 0
    """For a provider that does not take any port in `http://127.0.0.1/callback`."""


class ConnectorSettings(Section):
    preset: str | None = None
    url: Address | None = None
    command: tuple[str, ...] = ()
    folder: str | None = None
    """Where the command starts. Unset, it is the home folder."""
    auth: Literal["sso", "oauth", "token", "none"] | None = None
    """Unset, it is the preset's, or else `oauth` once the server asks for it."""
    header: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$")] | None = None
    prefix: Annotated[str, Field(pattern=r"^[!-~]*$")] | None = None
    """A token goes in `Authorization`, after `Bearer`. In another header it has no prefix, unless one is set."""
    headers: Plain = {}
    env: Plain = {}
    secrets: tuple[Annotated[str, AfterValidator(secrets_name)], ...] = ()
    """The variables of a command, or the headers and `?parameters` of a URL, whose values are the person's secrets."""
    resource: str | None = None
    """What the company's provider calls this server. Unset, it is the URL."""
    scopes: tuple[str, ...] = ()
    client_id: str | None = None
    """For `oauth`, where the server's provider does not let clients register themselves."""
    client_metadata_url: PrivateAddress | None = None
    off: tuple[str, ...] = ()
    """Tools that are off until the person switches them on."""
    handshake: bool = False
    """For an old server that cannot bear being asked for the revision of 2026 first."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.command) == bool(self.url or self.preset):
            raise ValueError(tr("give either a url, a preset or a command"))
        if self.preset:
            check_preset(PRESETS, self.preset)
            if self.url and "module" in tomllib.loads((PRESETS / f"{self.preset}.toml").read_text(encoding="utf-8")):
                raise ValueError(tr("this preset runs a program, and takes no url"))
        if self.command and (self.auth in ("sso", "oauth") or (self.auth == "token" and not self.secrets)):
            raise ValueError(tr('a command takes its token from a variable, so write secrets = ["THE_VARIABLE"]'))
        if self.url and not is_private(self.url) and (self.preset or self.secrets or self.auth not in (None, "none")):
            raise ValueError(tr("a token is sent only to an address that begins with https://"))
        if self.url and (
            name := next((n for n, _ in parse_qsl(urlsplit(self.url).query) if SECRET_NAME.search(n)), "")
        ):
            raise ValueError(tr('the url holds a secret; take it out, and write secrets = ["?{name}"]', name=name))
        return self
