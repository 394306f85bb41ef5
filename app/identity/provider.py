"""The company's OpenID Connect provider: its endpoints, and what its ID token must be."""

from dataclasses import dataclass
from typing import Any, Self

import httpx
from pydantic import BaseModel, ValidationError

from app.base import web
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing

SILENCE_SECONDS = 30
LEEWAY_SECONDS = 120
ALGORITHMS = [*(f"{kind}{bits}" for kind in ("RS", "PS", "ES") for bits in (256, 384, 512)), "EdDSA", "Ed25519"]
WHO = tr("Your company's sign-in service")


class Declined(Problem):
    """The provider answered with an OAuth error."""

    def __init__(self, reply: dict[str, Any], who: str = WHO) -> None:
        self.code = str(reply.get("error"))
        self.detail = str(reply.get("suberror", ""))
        words = " ".join(str(reply.get("error_description", "")).split())
        words = words.partition(" Trace ID: ")[0][:300].rstrip(".")  # Microsoft's ids are longer than its reason
        super().__init__(
            tr("{who} said no: {words} ({code}).", who=who, words=words or tr("it gave no reason"), code=self.code[:60])
        )


class Endpoints(BaseModel):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    device_authorization_endpoint: str | None = None
    revocation_endpoint: str | None = None
    authorization_response_iss_parameter_supported: bool = False


class Issued(BaseModel):
    access_token: str
    expires_in: float = 300
    refresh_token: str | None = None
    id_token: str | None = None


@dataclass(frozen=True)
class Provider:
    client_id: str
    endpoints: Endpoints
    who: str = WHO
    client_secret: str = ""

    @classmethod
    async def discover(cls, issuer: str, client_id: str) -> Self:
        reply = await _send("GET", f"{issuer.rstrip('/')}/.well-known/openid-configuration")
        try:
            endpoints = Endpoints.model_validate_json(reply.content)
        except ValidationError:
            raise Problem(
                tr("{issuer} is not an OpenID Connect provider. Ask your administrator for its issuer.", issuer=issuer)
            ) from None
        if endpoints.issuer.rstrip("/") != issuer.rstrip("/"):
            raise Problem(
                tr(
                    "The provider at {issuer} calls itself {issuer2}. Set that as the issuer.",
                    issuer=issuer,
                    issuer2=endpoints.issuer[:200],
                )
            )
        if not all(web.is_private(each) for each in dict(endpoints).values() if isinstance(each, str)):
            raise Problem(
                tr("The provider at {issuer} names an address without https, so nothing is sent to it.", issuer=issuer)
            )
        return cls(client_id, endpoints)

    async def post(self, url: str, **form: Any) -> dict[str, Any]:
        form |= {"client_secret": self.client_secret} if self.client_secret else {}
        reply = await _send("POST", url, self.who, data={"client_id": self.client_id, **form})
        body = _object(reply)
        if reply.status_code >= 500 or reply.status_code == 429 or not (body or reply.is_success):
            raise Passing(
                tr(
                    "{who} is not working just now (HTTP {status_code}). Try again later.",
                    who=self.who,
                    status_code=reply.status_code,
                )
            )
        if "error" in body or not reply.is_success:
            for name, value in form.items():  # some repeat what they were sent
                if name.endswith(("token", "code", "verifier", "secret")):
                    body["error_description"] = str(body.get("error_description", "")).replace(value, "***")
            raise Declined(body, self.who)
        return body

    async def tokens(self, grant_type: str, **form: Any) -> Issued:
        try:
            return Issued.model_validate(await self.post(self.endpoints.token_endpoint, grant_type=grant_type, **form))
        except ValidationError:
            raise Problem(tr("{who} gave no token. Ask your administrator.", who=self.who)) from None

    async def keys(self) -> Any:
        """Those that it signs with, as it publishes them."""
        return _object(await _send("GET", self.endpoints.jwks_uri))

    async def claims(self, issued: Issued, nonce: str | None) -> dict[str, Any]:
        """Of the ID token, once its signature, issuer, audience, times and nonce are found right."""
        from authlib.oidc.core import CodeIDToken
        from joserfc import jwt
        from joserfc.errors import JoseError
        from joserfc.jwk import KeySet

        keys = await self.keys()
        try:
            token = jwt.decode(issued.id_token or "", KeySet.import_key_set(keys), ALGORITHMS)
            wanted: Any = {"iss": {"essential": True, "value": self.endpoints.issuer}, "sub": {"essential": True}}
            given = {"client_id": self.client_id, "nonce": nonce, "access_token": issued.access_token}
            CodeIDToken(token.claims, token.header, wanted, given).validate(leeway=LEEWAY_SECONDS)
        except (JoseError, ValueError, LookupError, TypeError) as error:
            why = error.description or error.error if isinstance(error, JoseError) else tr("it cannot be read")
            raise Problem(
                tr(
                    "The proof of who you are is not valid ({why}), so you are not signed in. Check this "
                    "computer's clock, or ask your administrator.",
                    why=why,
                )
            ) from None
        return dict(token.claims)

    async def revoke(self, token: str, kind: str) -> bool:
        if not self.endpoints.revocation_endpoint:
            return False
        try:
            await self.post(self.endpoints.revocation_endpoint, token=token, token_type_hint=kind)
        except Problem:
            return False
        return True


async def _send(method: str, url: str, who: str = WHO, **options: Any) -> httpx.Response:
    try:
        async with web.client(SILENCE_SECONDS) as http:
            return await http.request(method, url, headers={"Accept": "application/json"}, **options)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise web.unreachable(error, who, url.partition("/.well-known")[0]) from None


def _object(reply: httpx.Response) -> dict[str, Any]:
    try:
        body = reply.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}
