"""The command `deskhand-slack`."""

from argparse import Namespace
from collections.abc import Awaitable, Callable

from app.base.language import tr
from app.base.paths import Paths
from app.servers.command import Command, Kept, asked, show
from app.servers.pace import Pace
from app.servers.slack.tools import Slack


class Verbs:
    def __init__(self) -> None:
        self.secrets: set[str] = set()
        self._kept = Kept("SLACK_TOKEN")

    def serve(self, options: Namespace) -> None:
        from app.servers.serving import serve, server_of

        slack = self._slack(self._kept.get)
        serve(server_of("deskhand-slack", slack.reads, slack.sends, self.secrets))

    async def login(self, options: Namespace) -> None:
        token = asked(tr("Slack token (xoxp-… or xoxb-…)"))

        async def given() -> str:
            return token

        me = await self._slack(given).whoami()
        await self._kept.set(token)
        show(options, me, me["about"])

    async def status(self, options: Namespace) -> None:
        me = await self._slack(self._kept.get).whoami()
        show(options, me, me["about"])

    async def logout(self, options: Namespace) -> None:
        await self._kept.set("")
        show(options, {}, tr("The token is gone from the keyring."))

    def _slack(self, token: Callable[[], Awaitable[str]]) -> Slack:
        return Slack(token, Pace(Paths.find().run, "Slack"), self.secrets)


def main() -> int:
    verbs = Verbs()
    command = Command("deskhand-slack", tr("An MCP server for Slack."), verbs.serve)
    command.add("login", tr("Try a token from a prompt or standard input, and keep it in the keyring."), verbs.login)
    command.add("status", tr("Say whether Slack takes the token, and whose it is."), verbs.status)
    command.add("logout", tr("Remove the token from the keyring."), verbs.logout)
    return command.run(verbs.secrets)
