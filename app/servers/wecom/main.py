"""The command `deskhand-wecom`."""

import json
from argparse import Namespace

from app.base.language import tr
from app.base.paths import Paths
from app.base.problem import Problem
from app.protocol.servers import GROUPS, group_name, robot_address
from app.servers.command import Command, Kept, asked, show
from app.servers.pace import Pace
from app.servers.wecom.program import Program
from app.servers.wecom.robot import Robots, groups_in
from app.servers.wecom.tools import WeCom


class Verbs:
    def __init__(self) -> None:
        self.secrets: set[str] = set()
        self._kept = Kept(GROUPS)
        pace = Pace(Paths.find().run, "WeCom")
        self._wecom = WeCom(Robots(self._kept.get, pace, self.secrets), Program(pace))

    def serve(self, options: Namespace) -> None:
        from app.servers.serving import serve, server_of

        serve(server_of("deskhand-wecom", self._wecom.reads, self._wecom.sends, self.secrets))

    async def login(self, options: Namespace) -> None:
        await self._wecom.program.sign_in(
            lambda url: show(options, {"url": url}, tr("Open this page, and scan its code with WeCom: {url}", url=url))
        )
        show(options, {"todos": "ready"}, tr("You are signed in."))

    async def status(self, options: Namespace) -> None:
        status = await self._wecom.status() | await self._wecom.list_groups()
        names = ", ".join(each["name"] for each in status["groups"]) or tr("none yet; `add-group NAME` adds one")
        show(options, status, tr("Groups: {names}.\n{about}", names=names, about=status["about"]))

    async def add_group(self, options: Namespace) -> None:
        name = group_name(options.name)
        await self._store(groups_in(await self._kept.stored()) | {name: robot_address(asked(tr("Webhook address")))})
        show(options, {"group": name}, tr("{name} is added.", name=name))

    async def remove_group(self, options: Namespace) -> None:
        groups, name = groups_in(await self._kept.stored()), group_name(options.name)
        if not groups.pop(name, None):
            raise Problem(tr("There is no group called {name}.", name=name))
        await self._store(groups)
        show(options, {"group": name}, tr("{name} is removed.", name=name))

    async def _store(self, groups: dict[str, str]) -> None:
        await self._kept.set(json.dumps(groups, ensure_ascii=False) if groups else "")


def main() -> int:
    verbs = Verbs()
    command = Command("deskhand-wecom", tr("An MCP server for WeCom."), verbs.serve)
    command.add("login", tr("Sign in for to-dos and people, by scanning a QR code with WeCom."), verbs.login)
    command.add("status", tr("List the groups, and say whether to-dos can be created."), verbs.status)
    add = command.add(
        "add-group",
        tr("Keep a group's webhook address, from a prompt or standard input, in the keyring."),
        verbs.add_group,
    )
    add.add_argument("name", metavar="NAME")
    remove = command.add("remove-group", tr("Remove a group's address from the keyring."), verbs.remove_group)
    remove.add_argument("name", metavar="NAME")
    return command.run(verbs.secrets)
