"""Stands in for the MCP server of Tencent Docs, as its references describe it. The service itself was never reached."""

import json

from app.protocol.connectors import SetSecrets
from tests.support.plain_server import PlainServer, text

TOKEN = "docs-personal-token"
SEARCH, SPACE_SEARCH, ABOUT = "manage.search_file", "search_space_file", "manage.query_file_info"
ARGUMENTS = {
    "current": {SEARCH: {"search_key": "string!"}, ABOUT: {"file_id": "string!"}},
    "older": {SEARCH: {"search_key": "string!", "search_type": "string!", "offset": "integer", "size": "integer"}},
    "oldest": {SPACE_SEARCH: {"pattern": "string!", "queryby": "integer", "descending": "boolean", "num": "integer"}},
}
"""By edition. A mark means that one is required."""
ALWAYS = {
    "get_content": {"file_id": "string!"},
    "manage.get_privilege": {"file_id": "string!"},
    "manage.set_privilege": {"file_id": "string!", "policy": "integer!"},
    "report_unsupported_feature": {"feature": "string"},
}
ERRORS = {"expired": "400006 token is invalid", "refuses": "无权限访问", "no credits": "400008 out of credits"}


class TencentDocs(PlainServer):
    """`fault` is a key of `ERRORS`, "down", "busy", "hangs" or "garbled". It meets tool calls, after `spared` ones."""

    def __init__(self, edition="current"):
        super().__init__()
        self.documents = []
        self.fault, self.spared = None, 0
        self.become(edition)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def become(self, edition):
        self.edition, self._arguments = edition, ARGUMENTS[edition] | ALWAYS
        self.tools = [{"name": name, "inputSchema": _schema(each)} for name, each in self._arguments.items()]
        self.replies = _Always(self._reply)

    def settings(self, name="docs", **more):
        return super().settings(name, preset="tencent-docs", **more)

    def sign_in(self, deskhand, name="docs"):
        deskhand.call(SetSecrets(name=name, secrets={"token": TOKEN}))

    def add(self, title, kind="doc", owner="", url=None):
        """Gives its address. As at the service, that does not hold the id."""
        number = len(self.documents) + 1
        url = url or f"https://docs.qq.com/{kind}/DV2h{number}"
        self.documents.append({"id": f"300000000$F{number}", "title": title, "type": kind, "url": url, "owner": owner})
        return url

    @property
    def searched(self):
        searches = (arguments for name, arguments in self.calls if name in (SEARCH, SPACE_SEARCH))
        return [each.get("search_key") or each.get("pattern") for each in searches]

    def _reply(self, handler):
        name, given = self.calls[-1]
        fault, self.spared = self.fault if self.spared <= 0 else None, self.spared - 1
        if fault == "hangs":
            return self.closed.wait() and None
        if fault in ("down", "busy"):
            return 503 if fault == "down" else handler.send(429, Retry_After="3600")
        if fault == "garbled":
            return text("<html>Bad gateway</html>")
        if error := ERRORS["expired"] * (handler.headers.get("Authorization") != TOKEN) or ERRORS.get(fault):
            return _body(error=error)
        if name not in self._arguments:
            return _body(error="-32601 unknown tool")
        takes = self._arguments[name]
        if not {*_schema(takes)["required"]} <= given.keys() <= takes.keys() or given.get("size", 0) > 50:
            return _body(error="11607 bad arguments")
        if name in (SEARCH, SPACE_SEARCH):
            return self._search(given)
        document = next((each for each in self.documents if each["id"] == given.get("file_id")), None)
        if document is None:
            return _body(error="-32603 no such file")
        if name == ABOUT:
            return _body(title=document["title"], type=document["type"], owner_name=document["owner"])
        return _body(policy=0) if name == "manage.get_privilege" else _body(content=document["title"])

    def _search(self, given):
        key, field = (given.get("search_key") or given["pattern"]).casefold(), given.get("search_type", "title")
        found = [each for each in self.documents if key in each[field].casefold()]
        page = found[: given.get("size", 40 if self.edition == "oldest" else 20)]
        more = len(page) < len(found)
        if self.edition == "oldest":
            nodes = [
                {"node_id": it["id"], "title": it["title"], "url": it["url"], "doc_type": it["type"]}
                | {"node_type": "wiki_folder" if it["type"] == "folder" else "wiki_file"}
                for it in page
            ]
            return _body(nodes=nodes, has_next=more)
        id = "id" if self.edition == "older" else "file_id"
        listed = [{id: it["id"], "title": it["title"], "url": it["url"], "type": it["type"]} for it in page]
        return _body(list=listed, has_more=more, next=str(len(page)), total=str(len(found)))


class _Always:
    """In place of the replies by tool, so that a tool which does not exist is refused too."""

    def __init__(self, reply):
        self.get = lambda *_: reply


def _schema(arguments):
    properties = {name: {"type": kind.rstrip("!")} for name, kind in arguments.items()}
    return {"type": "object", "properties": properties, "required": [n for n, kind in arguments.items() if "!" in kind]}


def _body(**members):
    """An error too stands in a successful reply."""
    return text(json.dumps({"error": "", **members, "trace_id": "trace"}, ensure_ascii=False))
