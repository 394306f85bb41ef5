import re

import pytest

from tests.support.mail_gmail import GmailMail
from tests.support.mail_graph import GraphMail
from tests.support.mail_servers import MailServers
from tests.support.model import call


class Desk:
    """Makes one call a task."""

    def __init__(self, deskhand, model):
        self.deskhand, self.model, self.task = deskhand, model, None

    def begin(self, tool, says="Please.", files=(), options=None, **arguments):
        self.model.replies = [call(tool, **arguments)]
        self.task = self.deskhand.ask(says, files, **options or {})
        return self.task

    def __call__(self, tool, **arguments):
        """For a call that needs no card. Gives its result."""
        assert self.begin(tool, **arguments).state == "done", (self.task, self.deskhand.logs())
        return self.model.results[-1]

    def card(self, tool, **arguments):
        assert self.begin(tool, **arguments).question, self.model.results
        (card,) = self.task.question.calls
        return card

    def answer(self, choice="once"):
        self.task = self.deskhand.answer(self.task, choice)
        assert self.task.state == "done", (self.task, self.deskhand.logs())
        return self.model.results[-1]

    def ids(self, **arguments):
        return re.findall(r"^id (\w+)", self("search_mail", **arguments), re.MULTILINE)

    def subjects(self, **arguments):
        return [line.split(" | ")[3] for line in self("search_mail", **arguments).splitlines() if line[:3] == "id "]


@pytest.fixture
def desk(with_keyring, model):
    return Desk(with_keyring, model)


@pytest.fixture(params=[MailServers, GraphMail, GmailMail], ids=["imap", "graph", "gmail"])
def service(request, with_keyring):
    with request.param() as made:
        made.connect(with_keyring)
        yield made


@pytest.fixture
def servers(with_keyring):
    with MailServers(starttls=True) as made:
        made.connect(with_keyring)
        yield made
