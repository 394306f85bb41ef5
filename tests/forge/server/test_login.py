"""What the real provider will not do on demand: change its keys, fail, and sign what it should not."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from joserfc import jwt
from joserfc.jwk import ECKey, OctKey

from app.base.problem import Problem
from app.forge.client.wire import Unknown
from app.forge.control.names import vouched_login
from app.forge.server.login import Doorman
from app.forge.server.settings import Login
from app.forge.terms import Person, Unreachable

pytestmark = pytest.mark.anyio
FORGE = "https://forge.example.com"


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Publishing)
        self.issuer = f"http://127.0.0.1:{self.server_port}"
        self.keys, self.fetches, self.now = [ECKey.generate_key(auto_kid=True)], 0, 1_800_000_000

    def doorman(self, **settings):
        return Doorman(Login(issuer=self.issuer, **settings), FORGE, lambda: self.now)

    def token(self, key=None, algorithm="ES256", **changes):
        key = key or self.keys[0]
        claims = {"iss": self.issuer, "aud": FORGE, "sub": "7", "exp": self.now + 600}
        claims |= {"email": "Ada@Example.com", "email_verified": True, **changes}
        present = {name: value for name, value in claims.items() if value is not None}
        return jwt.encode({"alg": algorithm, "kid": key.kid, "typ": "at+jwt"}, present, key, [algorithm])


class Publishing(BaseHTTPRequestHandler):
    def do_GET(self):
        provider = self.server
        provider.fetches += self.path == "/keys"
        names = ("authorization_endpoint", "token_endpoint", "jwks_uri")
        said = {"issuer": provider.issuer, **dict.fromkeys(names, f"{provider.issuer}/keys")}
        said["keys"] = [key.as_dict(private=False) for key in provider.keys]
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(json.dumps(said).encode() if provider.keys else b"Down for maintenance")


@pytest.fixture
def provider():
    with Provider() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


async def test_a_token_counts_only_if_all_of_it_is_right(provider):
    doorman, key = provider.doorman(), provider.keys[0]
    assert await doorman.person(provider.token(name="Ada")) == Person(f"7@{provider.issuer}", "Ada@Example.com", "Ada")
    public_as_secret = OctKey.import_key(json.dumps(key.as_dict(private=False)), {"kid": key.kid})
    for token in (
        provider.token(exp=provider.now - 60),
        provider.token(nbf=provider.now + 600),
        provider.token(iss="https://login.example.com"),
        provider.token(aud=[f"{FORGE}.example.org"]),
        *(provider.token(**{name: None}) for name in ("exp", "aud", "iss", "sub")),
        provider.token(ECKey.generate_key(parameters={"kid": key.kid})),
        provider.token(public_as_secret, "HS256"),
        "eyJhbGciOiJub25lIn0." + provider.token().split(".")[1] + ".",
        "",
        "é.é.é",
    ):
        with pytest.raises(Unknown):
            await doorman.person(token)
    for verified in (False, "false", None):
        with pytest.raises(Problem, match="not verified"):
            await doorman.person(provider.token(email_verified=verified))

    doorman = provider.doorman(claim="upn", audience="an-id")
    assert (await doorman.person(provider.token(aud=["x", "an-id"], upn="abyron"))).login == "abyron"
    alike = await doorman.person(provider.token(aud="an-id", upn="\N{KELVIN SIGN}im"))
    assert vouched_login(alike.login) == ""
    with pytest.raises(Problem, match="no `upn`"):
        await doorman.person(provider.token(aud="an-id"))


async def test_it_follows_a_change_of_keys_and_outlasts_an_outage(provider):
    doorman, [old], new = provider.doorman(), provider.keys, ECKey.generate_key(auto_kid=True)
    await doorman.person(provider.token())
    for _ in range(3):
        with pytest.raises(Unknown):
            await doorman.person(provider.token(new))
    assert provider.fetches == 1

    provider.keys, provider.now = [old, new], provider.now + 10
    await doorman.person(provider.token(new))
    provider.keys, provider.now = [new], provider.now + 300
    with pytest.raises(Unknown):
        await doorman.person(provider.token(old))
    provider.keys, provider.now = [], provider.now + 3600
    await doorman.person(provider.token(new))
    provider.now += 24 * 3600
    with pytest.raises(Unreachable):
        await doorman.person(provider.token(new))
