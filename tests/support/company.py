"""A company's real OpenID Connect provider, and a browser in which an employee signs in there."""

import base64
import hashlib
import secrets
import subprocess
from contextlib import contextmanager

import httpx
from selectolax.lexbor import LexborHTMLParser

from app.protocol.account import AwaitSignIn, SignIn
from tests.support.node import FOLDER, NODE, skip_without_node


class Browser:
    """It keeps its cookies, as the one browser of a shared computer does."""

    def __init__(self):
        self._http = httpx.Client(follow_redirects=True, trust_env=False)
        self.asked_for_a_password = 0

    def visit(self, url, employee):
        page = self._http.get(url)
        while LexborHTMLParser(page.text).css_first("form"):
            self.asked_for_a_password += bool(LexborHTMLParser(page.text).css_first("input[type=password]"))
            page = _submit(self._http, page, employee)
        return page


def _submit(http, page, employee):
    form = LexborHTMLParser(page.text).css_first("form")
    fields = {each.attrs["name"]: each.attrs.get("value") for each in form.css("input[type=hidden]")}
    if fields.get("prompt") == "login":
        fields |= {"login": employee, "password": "any"}
    return http.post(page.url.join(form.attrs["action"]), data=fields)


class Company:
    def __init__(self, issuer):
        self.issuer = issuer
        self.browser = Browser()
        self.settings = f'[login]\nissuer = "{issuer}"\nclient_id = "deskhand"\n'

    def state(self, **changes):
        return httpx.post(f"{self.issuer}/test", json=changes, trust_env=False).json()

    def end_all_sign_ins(self):
        self.state(endAll=True)

    def token(self, employee, resource, kind="access_token"):
        """What the provider gives an employee who signs in for that server, without a Deskhand."""
        verifier, back = secrets.token_urlsafe(40), "http://127.0.0.1/callback"
        challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).decode().rstrip("=")
        both = {"client_id": "deskhand", "redirect_uri": back, "resource": resource}
        asked = {"response_type": "code", "scope": "openid", "code_challenge": challenge}
        with httpx.Client(trust_env=False, verify=False, timeout=60) as http:
            page = http.get(f"{self.issuer}/auth", params={**both, **asked, "code_challenge_method": "S256"})
            while not page.headers.get("location", "").startswith(back):
                page = http.send(page.next_request) if page.next_request else _submit(http, page, employee)
            form = {"code": page.next_request.url.params["code"], "code_verifier": verifier}
            return http.post(f"{self.issuer}/token", data={**both, **form, "grant_type": "authorization_code"}).json()[
                kind
            ]

    def sign_in(self, deskhand, employee, request=None):
        invitation = deskhand.call(request or SignIn())
        self.browser.visit(invitation.url, employee)
        deskhand.call(AwaitSignIn(id=invitation.id))


@contextmanager
def provider():
    skip_without_node()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([NODE, FOLDER / "provider.mjs"], text=True, **pipes) as process:
        yield next(line.split()[1] for line in process.stdout if line.startswith("ISSUER"))
