"""A stand-in for Gmail and People, by their discovery documents."""

import base64
import html
import re

from tests.support.accounts import Refusal
from tests.support.mail_clouds import MailCloud, Stored, checked
from tests.support.mail_servers import parsed


class GmailMail(MailCloud):
    SYSTEM = (("Inbox", "INBOX"), ("Sent", "SENT"), ("Drafts", "DRAFT"), ("Trash", "TRASH"), ("Junk", "SPAM"))

    def __init__(self):
        super().__init__("google")
        self.labels, me = dict(self.SYSTEM), "/gmail/v1/users/me"
        for method, pattern, answer in (
            ("GET", f"{me}/messages", self._list),
            ("GET", f"{me}/messages/([^/]+)", lambda asked, id: self._shown(asked, self._get(id))),
            ("GET", f"{me}/threads/([^/]+)", self._thread),
            ("POST", f"{me}/messages/([^/]+)/modify", self._modify),
            ("POST", f"/upload{me}/(messages/send|drafts)", self._upload),
            ("GET", f"{me}/drafts", self._drafts),
            ("DELETE", f"{me}/drafts/r-(.+)", lambda _, id: self.stored.remove(self._get(id)) or (204, b"")),
            ("GET", f"{me}/labels", self._labels),
            ("POST", f"{me}/labels", lambda asked: {"id": self._place(asked.json["name"]).pop()}),
            ("GET", "/v1/people:searchDirectoryPeople", self._people),
        ):
            self.route(method, pattern, answer)

    def _place(self, name):
        return set() if name == "Archive" else {self.labels.setdefault(name, f"Label_{len(self.labels)}")}

    def _labels(self, asked):
        kinds = {id: "user" if id.startswith("Label_") else "system" for id in self.labels.values()}
        named = self.labels.items()
        return {
            "labels": [{"id": id, "name": it if kinds[id] == "user" else id, "type": kinds[id]} for it, id in named]
        }

    def _list(self, asked):
        query = checked(asked, "q labelIds includeSpamTrash maxResults pageToken")
        if (size := int(query.get("maxResults", 100))) > 500:
            raise Refusal(400, "At most 500.")
        terms = re.findall(r'\{(?:"[^"]*"|[^}])*\}|(?:"[^"]*"|\S)+', query.get("q", ""))
        found = [
            {"id": each.id, "threadId": each.thread}
            for each in self._newest_first()
            if {*asked.lists.get("labelIds", ())} <= each.labels
            and (query.get("includeSpamTrash") == "true" or not each.labels & {"TRASH", "SPAM"})
            and all(self._matches(each, term) for term in terms)
        ]
        start = int(query.get("pageToken", 0))
        end = start + min(size, 7)
        return {
            **({"messages": found[start:end]} if found else {}),
            **({"nextPageToken": str(end)} if found[end:] else {}),
        }

    def _matches(self, stored, term):
        if term[0] == "-":
            return not self._matches(stored, term[1:])
        if term[0] == "{":
            return any(self._matches(stored, each) for each in re.findall(r'\w+:"[^"]*"', term))
        if term[0] == '"':
            return stored.has(term[1:-1]) or stored.has(term[1:-1], "To", "Cc")
        name, _, value = term.partition(":")
        return {
            "in": lambda: self.labels[value.capitalize()] in stored.labels,
            "is": lambda: {"unread": stored.unread}[value],
            "after": lambda: stored.received.timestamp() >= int(value),
            "before": lambda: stored.received.timestamp() < int(value),
            "rfc822msgid": lambda: stored.message["Message-ID"] == value,
            **dict.fromkeys(("from", "to", "cc"), lambda: stored.has(value[1:-1], name)),
        }[name]()

    def _shown(self, asked, stored):
        shape = checked(asked, "format metadataHeaders")["format"]
        facts = {
            "id": stored.id,
            "threadId": stored.thread,
            "labelIds": [
                *stored.labels,
                *["UNREAD"] * stored.unread,
                *["STARRED"] * stored.flagged,
                "CATEGORY_PERSONAL",
            ],
            "snippet": html.escape(stored.text[:200]),
            "internalDate": str(int(stored.received.timestamp() * 1000)),
        }
        if shape == "raw":
            return facts | {"raw": base64.urlsafe_b64encode(bytes(stored.message)).decode().rstrip("=")}
        wanted = [name for name in asked.lists["metadataHeaders"] if stored.message[name]]
        headers = [{"name": name, "value": str(stored.message[name])} for name in wanted]
        return facts | {"payload": {"mimeType": stored.message.get_content_type(), "headers": headers}}

    def _thread(self, asked, id):
        return {"messages": [self._shown(asked, each) for each in self.stored if each.thread == id]}

    def _modify(self, asked, id):
        stored, added, removed = self._get(id), {*asked.json["addLabelIds"]}, {*asked.json["removeLabelIds"]}
        if (added | removed) - {*self.labels.values(), "UNREAD", "STARRED"} or (added | removed) & {"SENT", "DRAFT"}:
            raise Refusal(400, "Invalid label")
        now = ({*stored.labels, *["UNREAD"] * stored.unread, *["STARRED"] * stored.flagged} | added) - removed
        stored.labels, stored.unread, stored.flagged = now - {"UNREAD", "STARRED"}, "UNREAD" in now, "STARRED" in now
        return {"id": id}

    def _upload(self, asked, what):
        kind, _, boundary = asked.headers["Content-Type"].partition("; boundary=")
        _, facts, content, _ = asked.body.split(f"--{boundary}".encode())
        head, _, raw = content.partition(b"\r\n\r\n")
        if (asked.query["uploadType"], kind) != ("multipart", "multipart/related") or b"message/rfc822" not in head:
            raise Refusal(400, "Not a multipart upload of a message.")
        stored = Stored(parsed(raw[:-2]), {"DRAFT"})
        if stored.message["In-Reply-To"] and stored.thread.encode() not in facts:
            raise Refusal(400, "Without its threadId, a reply would begin a new thread.")
        self.stored.append(stored)
        if what == "drafts":
            return {"id": f"r-{stored.id}", "message": {"id": stored.id}}
        self._send(stored)
        return {"id": stored.id}

    def _drafts(self, asked):
        return {
            "drafts": [{"id": f"r-{it.id}", "message": {"id": it.id}} for it in self.stored if "DRAFT" in it.labels]
        }

    def _people(self, asked):
        query = checked(asked, "query readMask sources pageSize")
        if not {"query", "readMask", "sources"} <= query.keys():
            raise Refusal(400, "query, readMask and sources are required.")
        found = [it for it in self.people.items() if query["query"].casefold() in " ".join(it).casefold()]
        people = [{"names": [{"displayName": name}], "emailAddresses": [{"value": it}]} for it, name in found]
        return {"people": people} if people else {}
