"""A company's proxy and its own certificate authority."""

import ssl
import subprocess

import pytest

from app.base import web
from app.base.problem import Problem
from app.base.retry import Passing
from tests.support.model import ScriptedModel


@pytest.mark.anyio
async def test_a_certificate_counts_once_the_system_trusts_it_and_is_not_retried_before(line, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=office -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)  # noqa: ASYNC221
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server = ScriptedModel(context)
    with pytest.raises(Problem, match="does not trust") as raised:
        await line(server.url, model="m").ask()
    assert not isinstance(raised.value, Passing)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert (await line(server.url, model="m").ask()).text == "Done."
    server.close()


def test_the_proxy_carries_what_goes_outside_and_nothing_that_stays_here(deskhand, model, service):
    proxy = service()
    proxy.otherwise = "Through the proxy."
    deskhand.environment |= dict.fromkeys(["http_proxy", "HTTP_PROXY"], proxy.url.removesuffix("/v1"))
    deskhand.configure('[models.outside]\nbase_url = "http://models.invalid/v1"\nmodel = "m"', model)
    assert deskhand.ask(model="outside").answer == "Through the proxy."
    assert deskhand.ask(model="office").answer == "Done." and len(proxy.requests) == 1


def test_a_socks_proxy_is_taken_as_gnome_writes_it_and_a_wrong_one_is_named(monkeypatch):
    monkeypatch.setenv("all_proxy", "socks://127.0.0.1:1/")
    assert not web.client(1).is_closed
    monkeypatch.setenv("all_proxy", "gopher://127.0.0.1:1/")
    with pytest.raises(Problem, match="ALL_PROXY"):
        web.client(1)
