"""Using Paperclip in place of Deskhand's own tracker."""

from app.protocol.wire import Data, Request


class Company(Data):
    id: str
    name: str


class Connection(Data):
    url: str = ""
    """Empty while Deskhand's own tracker is used."""
    company: str = ""
    """Its name."""
    problem: str = ""
    """Why it does not answer now."""
    companies: list[Company] = []
    """To choose from, where the server has several and none was named. Nothing has changed then."""


class GetPaperclip(Request[Connection]):
    method = "team.paperclip"


class UsePaperclip(Request[Connection]):
    """It is tried before it is kept. With no address, the own tracker is used again."""

    method = "team.paperclip.use"
    url: str = ""
    company: str = ""
    """Its name or id."""
    token: str = ""
