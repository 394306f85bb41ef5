"""What the daemon and Deskhand's own MCP servers agree on. On the standard library alone, as they also run alone."""

import math
import re
import unicodedata
from typing import Literal, Self, cast, get_args
from urllib.parse import parse_qs, urlsplit

from app.base.language import tr
from app.base.problem import Problem
from app.base.web import is_private

Kind = Literal["unknown", "passing", "too long", "token", "refused", "failed"]
"""After any but `unknown`, nothing has happened."""

TAGGED = re.compile(rf"\[({'|'.join(get_args(Kind))})(?: (\d+))?\] (.*)", re.DOTALL)
GROUPS = "WECOM_GROUPS"
"""The variable with the groups' webhook addresses by name, as JSON."""
LONGEST_GROUP_NAME = 80
INSTALL_PROGRAM = "npm install -g @wecom/cli"
WHERE_THE_ADDRESS_IS = tr(
    "In WeCom, open the group's menu, then Message Push (消息推送), and copy the Webhook address."
)


class Failure(Problem):
    """A tool's error, whose text begins with its kind."""

    def __init__(self, kind: Kind, words: str, after: float | None = None) -> None:
        super().__init__(words)
        self.kind: Kind = kind
        self.after = after
        """The seconds to wait before another try."""

    @property
    def tagged(self) -> str:
        return f"[{self.kind}{f' {math.ceil(self.after)}' if self.after else ''}] {self}"

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = TAGGED.match(text)
        return cls(cast(Kind, found[1]), found[3], float(found[2]) if found[2] else None) if found else None


def group_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if "://" in name or "key=" in name:
        raise Problem(tr("That is the webhook address, which is a secret. Give the group's name here."))
    if not 0 < len(name) <= LONGEST_GROUP_NAME:
        raise Problem(
            tr(
                "Give the group a name of at most {longest_group_name} characters.",
                longest_group_name=LONGEST_GROUP_NAME,
            )
        )
    return name


def robot_address(pasted: str) -> str:
    """Also out of the message in which a colleague has sent it."""
    for url in re.findall(r"https?://[\w.:\[\]/%-]+\?[\w=&%-]+", pasted, re.ASCII):
        if is_private(url) and urlsplit(url).path.endswith("/webhook/send") and robot_key(url):
            return str(url)
    raise Problem(
        tr("That is no webhook address, which looks like https://…/webhook/send?key=…. Copy all of it again.")
    )


def robot_key(address: str) -> str:
    return parse_qs(urlsplit(address).query).get("key", [""])[0]
