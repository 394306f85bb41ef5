"""Asking the company's provider for a token that only one server takes, in the three ways that providers know."""

import base64
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from app.base.sections.accounts import Login

EVERYTHING_CONSENTED = "/.default"
"""Entra ID takes no other scope of a server beside one that ends like this."""


@dataclass(frozen=True)
class Audience:
    url: str
    resource: str
    scopes: tuple[str, ...] = ()

    def yields_to(self, other: "Audience", login: Login) -> bool:
        """Whether its token would be that of a server on another host."""
        if urlsplit(self.url).netloc == urlsplit(other.url).netloc:
            return False
        if login.tokens == "scope":
            return bool({*self.scopes} & {*other.scopes} - {*login.scopes})
        return self.resource.rstrip("/") == other.resource.rstrip("/") and self.resource != self.url


def consent(login: Login, audiences: Sequence[Audience]) -> dict[str, Any]:
    """What a sign-in asks for, so that one refresh token serves all servers. The first is the one that is wanted."""
    scopes = [] if login.tokens == "exchange" else [scope for each in audiences for scope in each.scopes]
    if login.tokens == "scope":
        named = [scope for scope in scopes if not scope.endswith(EVERYTHING_CONSENTED)]
        scopes = scopes[:1] if scopes[:1] != named[:1] else named
    asked: dict[str, Any] = {"scope": " ".join(dict.fromkeys(["openid", *login.scopes, *scopes]))}
    if login.tokens != "scope" and "offline_access" in login.scopes:
        asked["prompt"] = "consent"  # OpenID Connect wants it for a refresh token. Entra ID would ask an administrator.
    if login.tokens == "resource":
        asked["resource"] = list(dict.fromkeys(each.resource for each in audiences))
    return asked


def naming(login: Login, audience: Audience | None) -> dict[str, Any]:
    """What a request for tokens says to get this server's, or else the sign-in's own."""
    if login.tokens == "scope":
        offline = [scope for scope in login.scopes if scope == "offline_access"]
        return {"scope": " ".join(["openid", *audience.scopes, *offline] if audience else login.scopes)}
    return {"resource": audience.resource} if audience and login.tokens == "resource" else {}


def exchange(subject_token: str, audience: Audience) -> dict[str, Any]:
    kind = "urn:ietf:params:oauth:token-type:access_token"
    form = {"subject_token": subject_token, "subject_token_type": kind, "requested_token_type": kind}
    return {**form, "audience": audience.resource, **({"scope": " ".join(audience.scopes)} if audience.scopes else {})}


def named_in(token: str) -> list[str] | None:
    """The audiences that a token shows, or None for one that shows none. Checking it is its server's job."""
    try:
        named = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))["aud"]
    except (ValueError, LookupError, TypeError):
        return None
    return [str(each).rstrip("/") for each in (named if isinstance(named, list) else [named])]
