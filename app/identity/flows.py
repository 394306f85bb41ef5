"""The two ways to sign in: in this computer's browser with PKCE, or with a code on any device."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import httpx
from pydantic import BaseModel, ValidationError

from app.base.language import tr
from app.base.problem import Problem
from app.base.web import is_private
from app.identity.invitations import Invite
from app.identity.provider import WHO, Declined, Issued, Provider

Form = dict[str, Any]
Proof = tuple[Issued, dict[str, Any]]
"""The tokens, and the checked claims of the ID token."""

REQUEST_SECONDS = 10
SLOWER_SECONDS = 5
PAGE = (
    b"HTTP/1.0 200 OK\r\nContent-Type: text/plain; charset=utf-8\r\nCache-Control: no-store\r\n\r\n"
    + tr("You can close this tab and go back to Deskhand.").encode()
)


class DeviceCode(BaseModel):
    device_code: str
    user_code: str
    verification_uri: str
    verification_uri_complete: str | None = None
    interval: float = 5


async def in_browser(provider: Provider, asked: Form, redeemed: Form, port: int, invite: Invite) -> Proof:
    """`asked` goes with the request for consent, and `redeemed` with the one for tokens."""
    nonce = secrets.token_urlsafe(48)
    issued = await consented(provider, {**asked, "nonce": nonce}, redeemed, port, invite)
    return issued, await provider.claims(issued, nonce)


async def consented(provider: Provider, asked: Form, redeemed: Form, port: int, invite: Invite) -> Issued:
    """The tokens alone, which do not say whose they are."""
    from authlib.oauth2.rfc7636 import create_s256_code_challenge

    state, verifier = (secrets.token_urlsafe(48) for _ in range(2))
    async with _listening(port, state) as (address, arrival):
        request = {
            **asked,
            "response_type": "code",
            "client_id": provider.client_id,
            "redirect_uri": address,
            "state": state,
            "code_challenge": create_s256_code_challenge(verifier),
            "code_challenge_method": "S256",
        }
        invite(str(httpx.URL(provider.endpoints.authorization_endpoint).copy_merge_params(request)), "")
        reply = await arrival
    endpoints = provider.endpoints
    unnamed = None if endpoints.authorization_response_iss_parameter_supported else endpoints.issuer
    if endpoints.issuer and reply.get("iss", unnamed) != endpoints.issuer:
        raise Problem(tr("The browser came back from another sign-in service than your company's. Try again."))
    if "code" not in reply:
        raise Declined(reply, provider.who)
    return await provider.tokens(
        "authorization_code", code=reply["code"], redirect_uri=address, code_verifier=verifier, **redeemed
    )


async def on_a_device(provider: Provider, asked: Form, redeemed: Form, invite: Invite) -> Proof:
    if not (endpoint := provider.endpoints.device_authorization_endpoint):
        raise Problem(tr("{who} takes no codes. Sign in with the browser instead.", who=WHO))
    try:
        code = DeviceCode.model_validate(await provider.post(endpoint, **asked))
    except ValidationError:
        raise Problem(tr("{who} gave no code. Sign in with the browser instead.", who=WHO)) from None
    if not is_private(page := code.verification_uri_complete or code.verification_uri):
        raise Problem(tr("{who} names a page without https. Ask your administrator.", who=WHO))
    invite(page, code.user_code)
    while True:
        await asyncio.sleep(max(code.interval, 1))
        try:
            grant = "urn:ietf:params:oauth:grant-type:device_code"
            issued = await provider.tokens(grant, device_code=code.device_code, **redeemed)
        except Declined as declined:
            if declined.code not in ("authorization_pending", "slow_down"):
                raise
            code.interval += SLOWER_SECONDS * (declined.code == "slow_down")
        else:
            return issued, await provider.claims(issued, None)


@asynccontextmanager
async def _listening(port: int, state: str) -> AsyncIterator[tuple[str, asyncio.Future[dict[str, str]]]]:
    """The port is open only during a sign-in, and takes only the request that knows its state."""
    arrival: asyncio.Future[dict[str, str]] = asyncio.get_running_loop().create_future()

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, ValueError, EOFError, LookupError, asyncio.LimitOverrunError, httpx.InvalidURL):
            async with asyncio.timeout(REQUEST_SECONDS):
                head = await reader.readuntil(b"\r\n\r\n")
            reply = dict(httpx.URL(head.split(b" ")[1].decode()).params)
            expected = secrets.compare_digest(reply.get("state", "").encode(), state.encode())
            writer.write(PAGE if expected else b"HTTP/1.0 404 Not Found\r\n\r\n")
            if expected and not arrival.done():
                arrival.set_result(reply)
        writer.close()

    try:
        server = await asyncio.start_server(answer, "127.0.0.1", port)
    except OSError:
        raise Problem(
            tr("Another program holds port {port}, which signing in needs. Close it, or use a code.", port=port)
        ) from None
    try:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/callback", arrival
    finally:
        server.close()
