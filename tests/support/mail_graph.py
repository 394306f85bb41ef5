"""A stand-in for the mail of Microsoft Graph, by the v1.0 reference for messages, `$search`, immutable ids and large
attachments."""

import base64
import re
import secrets
from datetime import UTC, date, datetime
from urllib.parse import urlencode

from tests.support.accounts import Refusal
from tests.support.mail_clouds import MailCloud, Stored, checked
from tests.support.mail_servers import parsed


class GraphMail(MailCloud):
    KNOWN = (
        ("inbox", "Inbox"), ("sentitems", "Sent"), ("drafts", "Drafts"), ("archive", "Archive"),
        ("deleteditems", "Trash"), ("junkemail", "Junk"),
    )  # fmt: skip
    SEARCHED = (
        ("", ()), ("from", ("From",)), ("recipients", ("To", "Cc", "Bcc")),
        ("participants", ("From", "To", "Cc", "Bcc")),
    )  # fmt: skip
    PAGE = 7

    def __init__(self):
        super().__init__("microsoft")
        self.folders, self.uploads = {f"{id}=/id": path for id, path in self.KNOWN}, {}
        folder, message = "/v1.0/me/mailFolders/([^/]+)", "/v1.0/me/messages/([^/]+)"
        for method, pattern, answer in (
            ("GET", f"/v1.0/me/mailFolders|{folder}/childFolders", self._children),
            ("POST", f"/v1.0/me/mailFolders|{folder}/childFolders", self._new_folder),
            ("GET", folder, lambda _, id: {"id": self._folder(id)}),
            ("GET", f"(?:/v1.0/me|{folder})/messages", self._list),
            ("POST", "/v1.0/me/messages", self._create),
            ("GET", message, lambda asked, id: self._shown(asked, self._get(id))),
            ("GET", f"{message}/\\$value", lambda _, id: bytes(self._get(id).message)),
            ("PATCH", message, self._patch),
            ("DELETE", message, lambda _, id: self.stored.remove(self._get(id)) or (204, b"")),
            ("POST", f"{message}/move", self._move),
            ("POST", f"{message}/send", lambda _, id: self._send(self._get(id)) or (202, b"")),
            ("POST", f"{message}/attachments", self._attach),
            ("POST", f"{message}/attachments/createUploadSession", self._begin_upload),
            ("GET", "/v1.0/users", self._users),
        ):
            self.route(method, pattern, answer)
        self.route("PUT", "/upload/(.+)", self._upload, signed=False)

    def _routed(self, asked):
        if len(asked.body) > 4 * 2**20:
            raise Refusal(413, "The request is too large.")
        return super()._routed(asked)

    def _place(self, path):
        if "/" in path:
            self._place(path.rpartition("/")[0])
        if path not in self.folders.values():
            self.folders[f"{secrets.token_hex(4)}=/id"] = path
        return {id for id, each in self.folders.items() if each == path}

    def _folder(self, id):
        for each in (id, f"{id}=/id"):
            if each in self.folders:
                return each
        raise Refusal(404, "No such folder")

    def _children(self, asked, parent):
        def below(path):
            return {id: each for id, each in self.folders.items() if each.rpartition("/")[0] == path}

        found = below(self.folders[parent] if parent else "").items()
        folders = [{"id": id, "displayName": it.split("/")[-1], "childFolderCount": len(below(it))} for id, it in found]
        return self._page(asked, folders)

    def _new_folder(self, asked, parent):
        (id,) = self._place("/".join([*([self.folders[parent]] if parent else []), asked.json["displayName"]]))
        return 201, {"id": id}

    def _page(self, asked, values):
        start, size = int(asked.query.get("$skiptoken", 0)), min(self.PAGE, int(asked.query.get("$top", 10)))
        link = f"{self.url}{asked.path}?{urlencode(asked.query | {'$skiptoken': start + size})}"
        return {"value": values[start : start + size], **({"@odata.nextLink": link} if values[start + size :] else {})}

    def _list(self, asked, folder):
        query = checked(asked, "$search $filter $orderby $select $top $skiptoken")
        search, order = query.get("$search"), query.get("$orderby", "")
        if search and (order or "$filter" in query):
            raise Refusal(400, "The query parameters $filter and $orderby are not supported with $search.")
        if order and not query.get("$filter", order).startswith(order.split()[0]):
            raise Refusal(400, "InefficientFilter")
        if search and not re.fullmatch(r'"([^"\\]|\\["\\])*"', search):
            raise Refusal(400, "Syntax error in $search.")
        terms = re.sub(r"\\(.)", r"\1", search[1:-1]).split(" AND ") if search else []
        clauses = query["$filter"].split(" and ") if "$filter" in query else []
        found = [
            self._shown(asked, each)
            for each in self._newest_first()
            if (not folder or self._folder(folder) in each.labels)
            and all(self._matches(each, term) for term in terms)
            and all(self._holds(each, clause) for clause in clauses)
        ]
        return self._page(asked, found[::-1] if order == "receivedDateTime" else found)

    def _matches(self, stored, term):
        if found := re.fullmatch(r'\(("[^"]*") OR (.*)\)', term):
            return self._matches(stored, found[1]) or self._matches(stored, found[2])
        if found := re.fullmatch(r"received(>=|<)(\d{4}-\d\d-\d\d)", term):
            return (stored.received.date() >= date.fromisoformat(found[2])) == (found[1] == ">=")
        if not (found := re.fullmatch(r'(NOT )?(?:(from|recipients|participants):)?"([^"]*)"', term)):
            raise Refusal(400, f"Syntax error in {term}")
        return stored.has(found[3], *dict(self.SEARCHED)[found[2] or ""]) != bool(found[1])

    def _holds(self, stored, clause):
        name, operator, value = clause.split(" ", 2)
        if name == "receivedDateTime":
            return (stored.received >= datetime.fromisoformat(value)) == {"ge": True, "lt": False}[operator]
        if not re.fullmatch(r"false|'([^']|'')*'", value):
            raise Refusal(400, f"Syntax error in {clause}")
        return self._facts(stored)[name] == (value != "false" and value[1:-1].replace("''", "'"))

    def _facts(self, stored):
        def people(name):
            found = stored.message[name].addresses if stored.message[name] else []
            return [
                {"emailAddress": {"name": it.display_name or it.addr_spec, "address": it.addr_spec}} for it in found
            ]

        (folder,) = stored.labels
        return {
            "id": stored.id,
            "changeKey": str(stored.changes),
            "parentFolderId": folder,
            "isRead": not stored.unread,
            "isDraft": self.folders[folder] == "Drafts",
            "flag": {"flagStatus": "flagged" if stored.flagged else "notFlagged"},
            "receivedDateTime": f"{stored.received.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
            "from": next(iter(people("From")), None),
            "toRecipients": people("To"),
            "ccRecipients": people("Cc"),
            "subject": stored.message["Subject"],
            "bodyPreview": stored.text[:255],
            "hasAttachments": stored.message.get_content_type() == "multipart/mixed",
            "internetMessageId": stored.message["Message-ID"],
            "conversationId": stored.thread,
        }

    def _shown(self, asked, stored):
        if asked.headers["Prefer"] != 'IdType="ImmutableId"':
            raise Refusal(400, "Without immutable ids, this id would change with the next move.")
        facts = self._facts(stored)
        return {name: facts[name] for name in ["id", *asked.query.get("$select", "id").split(",")]}

    def _create(self, asked):
        if asked.headers["Content-Type"] != "text/plain":
            raise Refusal(400, "MIME content comes as text/plain.")
        self.stored.append(Stored(parsed(base64.b64decode(asked.body, validate=True)), self._place("Drafts")))
        return 201, self._shown(asked, self.stored[-1])

    def _patch(self, asked, id):
        stored = self._get(id)
        stored.unread = not asked.json.get("isRead", not stored.unread)
        if "flag" in asked.json:
            stored.flagged = {"flagged": True, "notFlagged": False}[asked.json["flag"]["flagStatus"]]
        return self._shown(asked, stored)

    def _move(self, asked, id):
        self._get(id).labels = {self._folder(asked.json["destinationId"])}
        return 201, self._shown(asked, self._get(id))

    def _attach(self, asked, id):
        if asked.json["@odata.type"] != "#microsoft.graph.fileAttachment":
            raise Refusal(400, "Which kind of attachment?")
        return self._add(id, asked.json["name"], base64.b64decode(asked.json["contentBytes"]))

    def _add(self, id, name, content):
        self._get(id).message.add_attachment(content, maintype="application", subtype="octet-stream", filename=name)
        self._get(id).changes += 1
        return 201, {}

    def _begin_upload(self, asked, id):
        if (item := asked.json["AttachmentItem"])["size"] < 3 * 10**6:
            raise Refusal(400, "ErrorAttachmentSizeShouldNotBeLessThanMinimumSize")
        self.uploads[key := secrets.token_hex(4)] = id, item, bytearray()
        return 201, {"uploadUrl": f"{self.url}/upload/{key}"}

    def _upload(self, asked, key):
        id, item, content = self.uploads[key]
        span = f"bytes {len(content)}-{len(content) + len(asked.body) - 1}/{item['size']}"
        if asked.headers["Authorization"] or asked.headers["Content-Range"] != span:
            raise Refusal(400, "The address carries its own token, and the bytes come in order.")
        content += asked.body
        return self._add(id, item["name"], bytes(content)) if len(content) == item["size"] else {}

    def _users(self, asked):
        if asked.headers["ConsistencyLevel"] != "eventual":
            raise Refusal(400, "$search needs the header ConsistencyLevel.")
        words = re.match(r'"displayName:([^"]*)"', asked.query["$search"])[1].casefold().split()
        found = [it for it in self.people.items() if all(word in " ".join(it).casefold() for word in words)]
        return {"value": [{"displayName": name, "mail": address} for address, name in found]}
