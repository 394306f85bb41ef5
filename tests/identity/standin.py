"""A provider that behaves as the real one here cannot: like Entra ID, with token exchange, or wrongly."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl

import httpx
from joserfc import jwt
from joserfc.jwk import ECKey


class StandIn:
    def __init__(self):
        self.key = self.signer = ECKey.generate_key(auto_kid=True)
        self.claims = {}
        """Laid over those of the ID token."""
        self.forge = lambda token: token
        self.asked, self.forms = {}, []
        self.refresh_tokens = []
        self.rotates, self.audience, self.seconds = True, None, 600
        self.on_refresh = lambda form: None
        """Runs after a refresh token is spent. It may give a status and a reply."""
        self._numbers = count()
        provider = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                paths = {"authorization_endpoint": "auth", "token_endpoint": "token", "jwks_uri": "keys"}
                about = {
                    "issuer": provider.issuer,
                    **{name: f"{provider.issuer}/{path}" for name, path in paths.items()},
                }
                self.reply(200, {"keys": [provider.key.as_dict()]} if self.path == "/keys" else about)

            def do_POST(self):
                self.reply(
                    *provider._tokens(dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode())))
                )

            def reply(self, status, body):
                with suppress(ConnectionError):
                    self.send_response(status)
                    self.end_headers()
                    self.wfile.write(json.dumps(body).encode())

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.issuer = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def agree(self, url):
        self.asked = httpx.URL(url).params
        httpx.get(self.asked["redirect_uri"], params={"code": "c", "state": self.asked["state"]}, trust_env=False)

    def _tokens(self, form):
        self.forms.append(form)
        grant, reply = form["grant_type"], {}
        if grant == "refresh_token" and form["refresh_token"] != self.refresh_tokens[-1]:
            return 400, {"error": "invalid_grant", "error_description": f"{form['refresh_token']} is spent"}
        if grant == "authorization_code" or (grant == "refresh_token" and self.rotates):
            self.refresh_tokens.append(f"refresh-token-{next(self._numbers)}" + "x" * 3000)
            reply["refresh_token"] = self.refresh_tokens[-1]
        if grant == "authorization_code":
            now = int(time.time())
            claims = {"iss": self.issuer, "aud": "deskhand", "sub": "alice", "iat": now, "exp": now + 60}
            claims |= {"nonce": self.asked["nonce"], **self.claims}
            reply["id_token"] = self.forge(jwt.encode({"alg": "ES256", "kid": self.key.kid}, claims, self.signer))
        elif instead := self.on_refresh(form):
            return instead
        scoped = [each.rpartition("/")[0] for each in form.get("scope", "").split() if "://" in each]
        audience = self.audience or form.get("resource") or form.get("audience") or next(iter(scoped), "provider")
        access = jwt.encode({"alg": "ES256"}, {"aud": audience, "jti": next(self._numbers)}, self.key)
        return 200, {**reply, "access_token": access, "expires_in": self.seconds}
