"""`deskhand team paperclip`, the board key, and servers that are not as they should be."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from app.base.problem import Problem
from app.base.retry import Passing
from app.protocol.items import AddItem, Assignee, Change, ChangeItem, GetBoard, GetItem, NewItem
from app.protocol.paperclip import GetPaperclip, UsePaperclip
from app.trackers.paperclip.api import Api
from app.trackers.paperclip.company import Company
from app.trackers.tracker import Gone
from tests.support import paperclip_server as servers
from tests.support.paperclip import Paperclip
from tests.support.waiting import until


@pytest.fixture
def stranger():
    """Gives its `answers` in turn, and the last one from then on. `keys` is what each request brought."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.keys.append(self.headers["Authorization"])
            status, headers, body = server.answers.pop(0) if server.answers[1:] else server.answers[0]
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.keys = f"http://127.0.0.1:{server.server_port}", []
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


def test_a_person_changes_to_paperclip_with_their_key_and_back(with_keyring, paperclip, paperclip_server, stranger):
    deskhand, use = with_keyring, ("team", "paperclip", "use")
    deskhand.call(AddItem(item=NewItem(title="Kept here")))
    theirs = paperclip.issue(paperclip.add("Kept there"))
    key = paperclip.api("POST", "/board-api-keys", name="Deskhand", requestedCompanyId=paperclip.company)
    agents_key = paperclip.api("POST", f"/agents/{paperclip.agent('Ana')}/keys", name="own")["token"]
    stranger.answers = [(200, {}, "<html>Welcome</html>")]

    def titles():
        return [each.title for column in deskhand.call(GetBoard()).columns for each in column.items]

    for wrong, words in (
        ({"url": "http://paperclip.example:3100"}, "begins with https://"),
        ({"url": "https://ana:secret@paperclip.example"}, "without a name or password"),
        ({"url": "our tracker"}, "no address"),
        ({"url": "localhost:port"}, "no address"),
        ({"url": stranger.url}, "not as a Paperclip"),
        ({"token": "pcp_board_wrong"}, "does not take your key"),
        ({"token": agents_key}, "an agent's"),
        ({"token": "密钥"}, "not a board key"),
        ({"company": "Nobody Ltd"}, f"no company Nobody Ltd.*{paperclip.name}"),
    ):
        with pytest.raises(Problem, match=words):
            deskhand.call(UsePaperclip(**{"url": paperclip.url, "token": key["token"], **wrong}))
    with Paperclip(*paperclip_server) as other:
        offered = deskhand.run(*use, paperclip.url, status=1).stdout
        assert other.name in offered and paperclip.name in offered and titles() == ["Kept here"]
        page = f"{paperclip.url}/{theirs['identifier'].split('-')[0]}/issues/{theirs['identifier']}"
        assert deskhand.call(UsePaperclip(url=f" {page} ")).company == paperclip.name
    assert deskhand.call(GetItem(id=theirs["id"])).item.url == page

    typed = paperclip.url.removeprefix("http://") + "/api/"
    deskhand.run(*use, typed, "--company", paperclip.name.upper(), "--key", input=f"Bearer {key['token']}\r\n")
    assert deskhand.json("team", "paperclip")["company"] == paperclip.name and titles() == ["Kept there"]
    assert key["token"].encode() not in deskhand.stored_bytes()
    assert [each["outcome"] for each in deskhand.audit() if each["tool"] == "use_paperclip"][-1] == "allowed"

    settings = deskhand.paths.settings.read_text()
    for old, new, words in ((paperclip.url, stranger.url, "not as a Paperclip"), (paperclip.company, "Acme", "use")):
        deskhand.paths.settings.write_text(settings.replace(old, new))
        assert words in deskhand.call(GetPaperclip()).problem
    assert set(stranger.keys) == {None}
    deskhand.paths.settings.write_text(settings)

    paperclip.api("DELETE", f"/board-api-keys/{key['id']}")
    assert "does not take your key" in deskhand.run("team", "paperclip", status=1).stdout
    assert "own tracker" in deskhand.run("team", "paperclip", "off").stdout and titles() == ["Kept here"]
    assert deskhand.call(UsePaperclip(url=page)).company == paperclip.name  # the revoked key is forgotten


@pytest.mark.anyio
async def test_a_busy_server_is_waited_for_and_no_other_answer_passes_for_paperclips(stranger):
    async def key():
        return "the key"

    company = Company(Api(stranger.url, key), "0" * 8 + "-0000" * 3 + "-" + "0" * 12)
    stranger.answers = [(429, {"Retry-After": "0"}, "{}"), (200, {}, "[]")]
    assert await company.issues() == [] and len(stranger.keys) == 2
    for answer, kind, words in (
        ((429, {"Retry-After": "60"}, "{}"), Passing, "is busy"),
        ((502, {}, "Bad Gateway"), Passing, "has a fault"),
        ((307, {"Location": f"{stranger.url}/elsewhere"}, ""), Problem, "does not follow"),
        ((404, {}, "<html>Not found</html>"), Problem, "not as a Paperclip"),
        ((403, {}, json.dumps({"error": "Viewer access is read-only"})), Problem, "read-only. Ask its administrator"),
    ):
        stranger.answers, stranger.keys = [answer], []
        with pytest.raises(kind, match=words) as raised:
            await company.issue("ACM-1")
        assert not isinstance(raised.value, Gone) and len(stranger.keys) == 1
        assert answer[0] != 429 or raised.value.after == 60
    await company.api.close()


@pytest.mark.long
@pytest.mark.timeout(400)
def test_a_server_that_wants_everybody_signed_in_sees_the_person(with_keyring):
    """It needs a server of its own."""
    servers.skip_unless_installed()
    deskhand = with_keyring
    with servers.running("authenticated") as (url, agents):
        with httpx.Client(base_url=f"{url}/api", headers={"Origin": url}, trust_env=False, timeout=60) as browser:
            account = {"name": "Ana", "email": "ana@example.com", "password": "a long password"}
            browser.post("/auth/sign-up/email", json=account).raise_for_status()
            browser.post("/bootstrap/claim", json={}).raise_for_status()
            key = browser.post("/board-api-keys", json={"name": "Deskhand"}).raise_for_status().json()["token"]
        with pytest.raises(Problem, match="needs your key"):
            deskhand.call(UsePaperclip(url=url))
        with pytest.raises(Problem, match="belong to no company"):
            deskhand.call(UsePaperclip(url=url, token=key))
        paperclip = Paperclip(url, agents, key)
        paperclip.agent("Scout")
        assert deskhand.call(UsePaperclip(url=url, token=key)).company == paperclip.name
        deskhand.kill_daemon()
        item = deskhand.call(AddItem(item=NewItem(title="Count", status="backlog", assignee=Assignee(name="scout"))))
        for change in (Change(comment="Worth doing"), Change(status="todo")):
            deskhand.call(ChangeItem(id=item.id, change=change))
        found = until(lambda: (it := deskhand.call(GetItem(id=item.id))).comments[1:] and it)
        assert [(each.by, each.author) for each in found.comments] == [("person", "Ana"), ("agent", "Scout")]
        assert found.item.status == "done"
