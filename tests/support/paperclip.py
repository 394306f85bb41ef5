"""One company on the real Paperclip server, as its board sees it. The fixture `paperclip` gives a new one."""

import secrets

import httpx

from tests.support.waiting import until


class Paperclip:
    def __init__(self, url, agents_url, key=None):
        self.url, self._agents_url, self._agents = url, agents_url, []
        self._http = httpx.Client(trust_env=False, verify=False, timeout=60)
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}
        # The first three letters begin its labels, and the server runs out of ways to tell equal ones apart.
        self.name = "".join(secrets.choice("ABCDEFGHIJKLMNOPQRSTUVWXYZ") for _ in range(8)).title()
        self.company = self.api("POST", "/companies", name=self.name)["id"]
        self.settings = f'\n[team.paperclip]\nurl = "{url}"\ncompany = "{self.company}"\n'
        """For `Installation.configure`."""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        """Or the server's recovery would go on running its agents beside the later tests."""
        self.api("POST", f"/companies/{self.company}/archive")
        for agent in self._agents:
            self.behave(agent, "nothing")
        self._http.close()

    def api(self, method, path, /, **values):
        where = {"params" if method == "GET" else "json": values}
        reply = self._http.request(method, f"{self.url}/api{path}", headers=self._headers, **where)
        assert reply.is_success, f"{method} {path}: {reply.status_code} {reply.text}"
        return reply.json()

    def agent(self, name, does="finish", lead=None, role="engineer"):
        """Gives its id. `lead` is one too."""
        adapter = {"adapterType": "http", "adapterConfig": {"url": self._agents_url}}
        id = self.api("POST", f"/companies/{self.company}/agents", name=name, role=role, reportsTo=lead, **adapter)[
            "id"
        ]
        key = self.api("POST", f"/agents/{id}/keys", name="tests")["token"]
        self._http.put(f"{self._agents_url}/{id}", json={"does": does, "key": key})
        self._agents.append(id)
        return id

    def behave(self, agent, does):
        """From now on, and in a run that hangs.

        finish: sets the issue to done. work: comments on it. block: blocks it. nothing: only answers.
        hang: does not answer. fail: answers 500.
        """
        self._http.put(f"{self._agents_url}/{agent}", json={"does": does})

    def calls(self, agent):
        """Each call that reached it, with its context's `issueId` and `wakeReason`."""
        return self._http.get(f"{self._agents_url}/{agent}").json()

    def add(self, title, agent=None, **fields):
        fields |= {"title": title, "assigneeAgentId": agent, "allowDuplicate": True}
        return self.api("POST", f"/companies/{self.company}/issues", **fields)["id"]

    def change(self, issue, **fields):
        return self.api("PATCH", f"/issues/{issue}", **fields)

    def issue(self, issue):
        return self.api("GET", f"/issues/{issue}")

    def issues(self):
        return self.api("GET", f"/companies/{self.company}/issues", limit=1000)

    def comments(self, issue):
        return self.api("GET", f"/issues/{issue}/comments", order="asc")

    def runs(self, issue):
        """Oldest first."""
        return sorted(self.api("GET", f"/issues/{issue}/runs"), key=lambda run: run["createdAt"])

    def reaches(self, issue, status, seconds=60):
        return until(lambda: (now := self.issue(issue))["status"] == status and now, seconds, f"status {status}")
