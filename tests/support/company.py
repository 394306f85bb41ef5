"""A company's real OpenID Connect provider, and a browser in which an employee signs in there."""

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
        while form := LexborHTMLParser(page.text).css_first("form"):
            fields = {each.attrs["name"]: each.attrs.get("value") for each in form.css("input[type=hidden]")}
            if fields.get("prompt") == "login":
                self.asked_for_a_password += 1
                fields |= {"login": employee, "password": "any"}
            page = self._http.post(page.url.join(form.attrs["action"]), data=fields)
        return page


class Company:
    def __init__(self, issuer):
        self.issuer = issuer
        self.browser = Browser()
        self.settings = f'[login]\nissuer = "{issuer}"\nclient_id = "deskhand"\n'

    def state(self, **changes):
        return httpx.post(f"{self.issuer}/test", json=changes, trust_env=False).json()

    def end_all_sign_ins(self):
        self.state(endAll=True)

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
