"""Every request is checked and bounded, and each secret goes to one place."""

import asyncio
import gzip
import re

import httpx
import pytest

from app.base.problem import Problem
from app.forge.client.forge import HttpForge
from app.forge.client.wire import API
from app.forge.server import desk_api, git_api
from app.forge.terms import NotAllowed, Unreachable
from app.protocol.forge import Sieve

pytestmark = pytest.mark.anyio
CONTROL = ["GET /me", "GET /projects", "POST /projects", "DELETE /projects/{}", "GET /projects/{}/members"]
CONTROL += ["PUT /projects/{}/members", "POST /memory", "POST /credentials"]


@pytest.fixture
async def http():
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=60) as client:
        yield client


def bearing(secret):
    return {"authorization": f"Bearer {secret}"} if secret else {}


def expire_credentials(site, project):
    sql = site.stores[0].sql(site.settings["database"].rpartition("/")[2])
    assert sql.run("UPDATE credentials SET expires = 1 WHERE project = ?", project)
    sql.close()


async def test_no_path_answers_without_the_right_proof(office, site, http):
    ada, bo = office.forge("ada"), office.forge("bo")
    project, token = await ada.create("Budget"), site.token(office.login("ada"))
    expired = await ada.repository(project.id).git_access()
    expire_credentials(site, project.id)
    await ada.set_member(project.id, office.login("bo"), "owner")
    removed = await bo.repository(project.id).git_access()
    await ada.set_member(project.id, office.login("bo"), None)
    own, foreign = [await ada.repository(each).git_access() for each in (project.id, project.memory)]

    wrong = {None: 401, token: 401, expired.password: 401, foreign.password: 401, removed.password: 403}
    for method, path, _ in (*desk_api.HANDLERS, *git_api.HANDLERS):
        for secret, status in wrong.items():
            reply = await http.request(method, own.url + re.sub("{.*?}", "0", path), headers=bearing(secret))
            assert reply.status_code == status, path
    for_another = site.company.token(office.login("ada"), "http://127.0.0.1:1/documents")
    identity = site.company.token(office.login("ada"), site.url, "id_token")
    for method, path in map(str.split, CONTROL):
        for secret in (None, own.password, for_another, identity, token[:-8] + "A" * 8):
            reply = await http.request(method, site.url + API + path.format(project.id), headers=bearing(secret))
            assert reply.status_code == 401, path
    with pytest.raises(Problem, match="not verified your mail address") as refusal:
        await site.forge("unverified").projects()
    assert not isinstance(refusal.value, NotAllowed), "the desktop would take its projects for gone"


async def test_a_reader_is_refused_at_every_path_that_writes(office, http):
    ada, bo = office.forge("ada"), office.forge("bo")
    project = await ada.create("Budget")
    await ada.set_member(project.id, office.login("bo"), "reader")
    pointer = {"oid": "0" * 64, "size": 1}
    for repository in (project.id, project.memory):
        access = await bo.repository(repository).git_access()
        for method, path, body in (
            ("POST", "/push", None),
            ("POST", "/erase", {"name": "a.txt"}),
            ("GET", "/info/refs?service=git-receive-pack", None),
            ("POST", "/git-receive-pack", None),
            ("POST", "/info/lfs/objects/batch", {"operation": "upload", "objects": [pointer]}),
            ("POST", "/info/lfs/objects/verify", pointer),
            ("PUT", "/info/lfs/objects/{oid}/{size}".format(**pointer), 1),
        ):
            reply = await http.request(method, access.url + path, json=body, headers=bearing(access.password))
            assert reply.status_code == 403, path


async def test_a_body_may_be_gzipped_and_is_refused_where_it_is_too_long_or_garbled(office, site, http):
    access = await (await office.alone()).remote.git_access()
    zipped = {"content-encoding": "gzip", "git-protocol": "version=2"}

    async def post(path, content, headers=zipped):
        return await http.post(access.url + path, content=content, headers=bearing(access.password) | headers)

    async def endless():
        for _ in range(40):
            yield b" " * 2**16

    assert (await post("/git-upload-pack", gzip.compress(b"0014command=ls-refs\n0000"))).content == b"0000"
    for path, content, headers, status in (
        ("/git-upload-pack", gzip.compress(bytes(9 * 2**20)), zipped, 413),
        ("/git-upload-pack", b"no gzip", zipped, 400),
        ("/git-receive-pack", b"no packets", {}, 400),
        ("/info/lfs/objects/batch", endless(), {}, 413),
        ("/info/lfs/objects/batch", b'{"operation": "upload", "objects": [{"oid": "../x", "size": 1}]}', {}, 400),
        ("/changes", b'{"path": "\\u0000"}', {}, None),
        ("/changes", b'{"after": 99999999999999999999999, "limit": -1}', {}, None),
    ):
        reply = await post(path, content, headers)
        assert reply.status_code in ([status] if status else [200, 400]), (path, reply.text)


async def test_the_client_renews_what_is_refused_and_sends_each_secret_to_one_place(office, site, monkeypatch):
    sent, asked, send = [], [], httpx.AsyncClient.send
    good = site.token(office.login("ada"))

    async def recorded(client, request, **options):
        sent.append((str(request.url), request.headers.get("authorization", "").removeprefix("Bearer ")))
        return await send(client, request, **options)

    async def token(refused):
        asked.append(refused)
        return good if "stale" in asked else "stale"

    monkeypatch.setattr(httpx.AsyncClient, "send", recorded)
    ada = HttpForge(f" {site.url}/ ", token)
    assert (await ada.greet()).issuer == site.company.issuer and not asked
    project = await ada.create("Budget")
    clerk = office.clerk(ada, project.id)
    await asyncio.gather(*(clerk.remote.head() for _ in range(5)))
    expire_credentials(site, project.id)
    pointer = await clerk.large(b"\0large")
    await clerk.push({"a.bin": pointer})
    await clerk.remote.download({clerk.folder / "copy": pointer})

    def secrets_to(start):
        return {secret for url, secret in sent if url.startswith(start)}

    credentials = secrets_to(f"{site.url}/cells/main/{project.id}.git/")
    assert len(credentials) == 2 and all(each.startswith("dhf_") for each in credentials)
    assert secrets_to(site.url + API) == {"", "stale", good}
    assert secrets_to(site.settings["bucket"]) == {""}
    database, buckets = site.stores
    assert not [each for each in (*credentials, good, database.password, buckets.secret) if each in site.logs()]
    await ada.close()
    with pytest.raises(Unreachable):
        await clerk.remote.changes(Sieve())


async def test_what_is_no_forge_is_named_as_such(site):
    for address, words in (
        (site.company.issuer, "no Deskhand server"),
        (site.settings["bucket"], "no Deskhand server"),
        (site.url.replace("127.0.0.1", "localhost"), f"calls itself {site.url}"),
    ):
        with pytest.raises(Problem, match=words) as problem:
            await site.forge("ada", address).greet()
        assert not isinstance(problem.value, NotAllowed)
    for address in ("http://forge.example.com", "https://ada:secret@forge.example.com", " ", "https://[x"):
        with pytest.raises(Problem, match="begins with https"):
            site.forge("ada", address)
    assert site.forge("ada", "Forge.Example.com:443/").address == "https://forge.example.com"
