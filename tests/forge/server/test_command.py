import re
import ssl
import subprocess

import httpx
import pytest
import trustme

from app.base.problem import Problem
from app.forge.client.wire import API
from app.forge.server import settings
from tests.support.forge_server import TeamForge
from tests.support.installation import COMMAND

SOUND = {"url": "https://forge.example.com", "login.issuer": "https://login.example.com", "folder": "/srv/forge"}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"login.issuer": None}, "login.issuer: it must be set"),
        ({"url": "http://forge.example.com"}, "url: the address must begin with https"),
        ({"url": "https://forge.example.com:port"}, "url: its port"),
        ({"folder": None}, "folder: say where"),
        ({"database": "postgresql://forge:hunter2@db/forge"}, "database: write postgresql://USER@HOST/NAME"),
        ({"s3_secret": "hunter2"}, "s3_secret: secrets come from the environment"),
        ({"bucket": "http://s3.example.com/forge"}, "bucket: the address must begin with https"),
        ({"limits.file_mb": "big"}, "limits.file_mb: "),
        ({"lisen": ""}, "lisen: there is no such setting"),
        ({"serves": ["east"]}, "serves: there is no [cells.east]"),
        ({"cells.east.region": "x"}, "cells.east.folder: say where"),
        ({"cells.a.folder": "/srv/a", "cells.b.folder": "/srv/a/"}, "cells: two have the same folder"),
        ({"version": 2}, "for a newer Deskhand"),
        ({}, "set `certificate`"),
        ({"listen": "10.0.0.5:8730"}, "listen: plain HTTP is only for this machine"),
    ],
)
def test_a_mistake_is_named_by_its_key_and_never_by_its_value(changes, words):
    with pytest.raises(Problem, match=re.escape(words)) as problem:
        settings.read(None, {key: value for key, value in (SOUND | changes).items() if value is not None}).address()
    assert "hunter2" not in str(problem.value)


def test_a_file_saved_by_notepad_is_read_and_its_paths_count_from_its_folder(tmp_path):
    text = 'url = "https://Forge.example.com/"\r\nfolder = "data"\r\nbehind_proxy = true\r\nlisten = "10.0.0.5:1"\r\n'
    (file := tmp_path / "forge.toml").write_text(text, encoding="utf-8-sig")
    read = settings.read(file, {"login.issuer": SOUND["login.issuer"], "listen": "10.0.0.5:8730"})
    assert (read.url, read.folder, read.address()) == (SOUND["url"], tmp_path / "data", ("10.0.0.5", 8730))


def test_one_command_serves_with_tls_and_an_administrator_gives_a_project_a_new_owner(tmp_path, issuer):
    authority, trust = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "both.pem")
    authority.configure_trust(trust)
    with TeamForge(tmp_path, issuer) as site:
        url = site.url.replace("http", "https")
        options = ["--url", url, "--issuer", issuer, "--folder", tmp_path / "data"]
        options += ["--set", f"certificate={tmp_path}/both.pem", "--set", f"login.audience={site.url}"]
        replica = site.replica(command=[COMMAND, "forge", "serve", *options]).ready()
        with httpx.Client(base_url=url + API, verify=trust, trust_env=False, timeout=60) as http:
            ada, bo = [{"authorization": f"Bearer {site.token(each)}"} for each in ("ada", "bo")]
            made = http.post("/projects", json={"name": "Budget 2027"}, headers=ada).json()
            command = [COMMAND, "forge", "owner", "budget 2027", "Bo@example.com", *options]
            said = subprocess.run(command, capture_output=True, text=True)
            assert said.stdout == "The owners of Budget 2027 are now ada@example.com, bo@example.com.\n", said.stderr
            assert http.get("/projects", headers=bo).json() == [made]
        assert replica.stop() == 0
        assert (tmp_path / "data").stat().st_mode & 0o077 == 0
