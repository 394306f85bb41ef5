"""The connectors' socket methods. A secret comes in here, and no reply carries one."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING

from pydantic import ValidationError

from app.agent.calls import Calls
from app.agent.tools import NeedsSignIn
from app.base.language import tr
from app.base.phrases import in_a_row
from app.base.problem import Problem
from app.base.settings import Settings, SettingsFile, describe
from app.base.shipped import in_words
from app.connectors.catalogue import allowed_modes, mode_of
from app.connectors.connector import Connector
from app.connectors.hub import Hub
from app.connectors.own import group_slot
from app.connectors.server import Server, name_for, presets, tidy_name
from app.connectors.standing import ask_standing, shown_of
from app.identity.invitations import Invitations, Invite
from app.identity.secrets import cleaned
from app.protocol import connectors as requests
from app.protocol.account import Invitation
from app.protocol.servers import group_name, robot_address
from app.protocol.tasks import Effect

if TYPE_CHECKING:
    from app.connectors.pasted import Draft

SIGN_IN_FIRST = tr("Sign in first: a connector's secrets and tools belong to a person.")


@dataclass(frozen=True)
class ConnectorMethods:
    hub: Hub
    settings: SettingsFile
    invitations: Invitations
    calls: Calls

    async def list_connectors(self, request: requests.ListConnectors) -> list[requests.Connector]:
        self.settings.read()
        return [self._shown(each) for each in self.hub.all()]

    async def list_presets(self, request: requests.ListPresets) -> list[requests.Preset]:
        from app.base.narrowing import allows_preset

        allowed = {name: it for name, it in presets().items() if allows_preset(self.settings.policy(), name)}
        return [
            requests.Preset(
                **dict(it, title=in_words(it.title), about=in_words(it.about), app_page=it.filled_app_page), name=name
            )
            for name, it in allowed.items()
        ]

    async def add(self, request: requests.AddConnector) -> requests.Connector:
        from app.connectors.pasted import Draft, words_in

        draft = Draft({key: value for key, value in request.settings.items() if value not in (None, [], False)})
        if url := draft.settings.pop("url", None):
            draft.set_url(url)
        if words := draft.settings.pop("command", None) or words_in(request.typed):
            draft.set_command(list(words))
        draft.secrets |= request.secrets
        return await self.check(requests.CheckConnector(name=await self._save(request.name.strip(), draft)))

    async def import_connectors(self, request: requests.ImportConnectors) -> requests.Imported:
        from app.connectors.pasted import draft_of, servers_in

        imported = requests.Imported()
        for name, entry in list(servers_in(request.text)):
            try:
                latin = any(each.isascii() and each.isalnum() for each in name)
                imported.added.append(await self._save(tidy_name(name) if latin else "", draft_of(entry)))
            except (Problem, ValueError) as problem:
                why = problem if isinstance(problem, Problem) else tr("Its address cannot be read.")
                imported.left.append(tr("{name}: {value}", name=name or tr("The server"), value=why))
        return imported

    async def remove(self, request: requests.RemoveConnector) -> None:
        """Also one that the policy has set aside, which then is not told."""
        name = request.name
        with self.calls.own_command("remove_connector", Effect.CONFIGURE, name=name):
            settings, own = self.settings.read(), self.settings.own().connectors.get(name)
            if name in settings.policy.connectors:
                if own is None:
                    raise settings.policy.refusal(tr("Your company sets up {name}, so it stays.", name=name))
                self.settings.change({("connectors", name): None})
                return
            if own is None or name in settings.connectors:
                await self.hub.get(name).revoke()
            self.settings.change({("connectors", name): None})
            if own:
                self._forget(Server(name, own))

    async def check(self, request: requests.CheckConnector) -> requests.Connector:
        self.settings.read()
        connector = self.hub.get(request.name)
        with suppress(Problem):  # its state says it
            await asyncio.shield(connector.relist())
            await ask_standing(connector)
        return self._shown(connector)

    async def set_secrets(self, request: requests.SetSecrets) -> None:
        connector = self.hub.get(request.name)
        with self.calls.own_command("set_connector_token", Effect.CONFIGURE, name=request.name):
            await self._store(connector.server, request.secrets)
        connector.disconnect()
        connector.standing = {}
        self.hub.supplied()

    async def set_group(self, request: requests.SetGroup) -> None:
        self.settings.read()
        connector, group = self.hub.get(request.name), group_name(request.group)
        server, session = connector.server, self.hub.around.session
        if not (server.own and server.own.groups):
            raise Problem(tr("{name} has no groups to set up.", name=request.name))
        if session.signed_out:
            raise Problem(SIGN_IN_FIRST)
        if request.address is None and group not in connector.catalogue.groups:
            raise Problem(tr("There is no group called {group}.", group=group))
        address = None if request.address is None else robot_address(request.address)
        verb = "add_group" if address else "remove_group"
        with self.calls.own_command(verb, Effect.CONFIGURE, name=request.name, group=group):
            await session.vault.set(server.group, group_slot(server, group), address)
            others = [each for each in connector.catalogue.groups if each != group]
            self._change(connector, groups=[*others, *[group] * bool(address)])
        await connector.restart()
        self.hub.supplied()

    async def authorize(self, request: requests.Authorize) -> Invitation:
        connector = self.hub.get(request.name)
        if connector.server.auth != "oauth" and not (connector.server.own and connector.server.own.folder_variable):
            raise Problem(tr("{name} has no sign-in of its own.", name=request.name))

        async def flow(invite: Invite) -> None:
            with self.calls.own_command("authorize_connector", Effect.CONFIGURE, name=request.name):
                await connector.authorize(invite)
            if connector.server.own:
                await ask_standing(connector)
            else:
                connector.disconnect()  # its session may be bound to whoever was signed in there before
            self.hub.supplied()

        return await self.invitations.begin(flow)

    async def trust(self, request: requests.TrustConnector) -> None:
        with self.calls.own_command("trust_connector", Effect.CONFIGURE, **dict(request)):
            self._change(self.hub.get(request.name), trusted=request.trusted)

    async def set_mode(self, request: requests.SetToolMode) -> None:
        connector = self.hub.get(request.name)
        tool = next((each for each in self._shown(connector).tools if request.tool in (each.name, each.original)), None)
        if tool and request.mode not in tool.allowed:
            policy = self.settings.policy()
            asked = tr("Your company's policy has {tool} ask first.", tool=tool.name)
            raise policy.refusal(asked) if "ask" in tool.allowed else policy.tool_refusal(tool.name)
        if tool is None or tool.fixed:
            raise Problem(
                tr("{tool} sends text to the vendor, and stays off.", tool=request.tool)
                if tool
                else tr("There is no such tool.")
            )
        with self.calls.own_command("set_tool_mode", Effect.CONFIGURE, tool=tool.name, mode=request.mode):
            self._change(connector, modes={**connector.catalogue.modes, tool.name: request.mode})

    def _change(self, connector: Connector, **changes: object) -> None:
        if self.hub.around.session.signed_out:
            raise Problem(SIGN_IN_FIRST)
        changed = connector.catalogue.model_copy(update=changes)
        self.hub.around.catalogues.save(connector.server, changed)
        connector.catalogue = changed
        self.hub.around.on_change()

    async def _save(self, name: str, draft: "Draft") -> str:
        """The secrets go first, so that a locked keyring leaves no connector half made."""
        taken = self.settings.own().connectors | self.settings.policy().connectors
        try:
            settings = Settings(connectors={name or "new": draft.settings}).connectors[name or "new"]
        except ValidationError as error:
            raise Problem(f"{describe(error).removeprefix('connectors.new').lstrip('.: ')}.") from None
        usual = name_for(settings)
        for number in count(1):
            server = Server(name or (usual if number == 1 else f"{usual[:36]}-{number}"), settings)
            if name or (taken.get(server.name, settings) == settings and await self._same_account(server, draft)):
                break
        if taken.get(server.name, settings) != settings:
            raise Problem(
                tr("There is another connector called {name}. Remove that first, or choose another name.", name=name)
            )
        shown = settings.model_dump(mode="json", exclude_defaults=True)
        with self.calls.own_command("add_connector", Effect.CONFIGURE, name=server.name, settings=shown):
            self.settings.preview({("connectors", server.name): shown})
            await self._store(server, draft.secrets)
            if server.name not in taken:
                self.settings.change({("connectors", server.name): shown})
        self.hub.retire(server.name)
        self.hub.supplied()
        return server.name

    async def _same_account(self, server: Server, draft: "Draft") -> bool:
        vault = self.hub.around.session.vault
        stored = {name: await vault.get(server.group, server.slot(name)) for name in draft.secrets}
        return all(value in (None, draft.secrets[name].strip()) for name, value in stored.items())

    async def _store(self, server: Server, secrets: dict[str, str]) -> None:
        session = self.hub.around.session
        if secrets and session.signed_out:
            raise Problem(SIGN_IN_FIRST)
        if secrets.keys() - {*server.all_secrets}:
            if not server.all_secrets:
                raise Problem(tr("{name} takes no token.", name=server.name))
            raise Problem(tr("{name} takes only: {secrets}.", name=server.name, secrets=in_a_row(server.all_secrets)))
        values = {
            name: cleaned(value) if server.url or server.own else value.strip() for name, value in secrets.items()
        }
        if not all(value and "\0" not in value for value in values.values()):
            raise Problem(tr("That is not a key: it is empty. Copy it again."))
        vault = session.vault
        for name, value in values.items():
            await vault.set(server.group, server.slot(name), value)

    def _forget(self, server: Server) -> None:
        self.hub.around.session.vault.drop_for_everyone(server.group)
        self.hub.around.catalogues.remove(server.name)

    def _shown(self, connector: Connector) -> requests.Connector:
        server, catalogue = connector.server, connector.catalogue
        trouble = connector.obstacle() or connector.trouble
        state: requests.State = "connected" if connector.connected else "ready" if catalogue.listed else "unchecked"
        if trouble:
            state = "needs you" if isinstance(trouble, NeedsSignIn) else "failed"
        signed_out = self.hub.around.session.signed_out
        return requests.Connector(
            name=server.name,
            url=server.url or None,
            command=list(server.settings.command),
            auth=server.auth,
            state="signed out" if signed_out else state,
            detail=tr("Nobody is signed in.") if signed_out else str(trouble or ""),
            lack=trouble.lack if isinstance(trouble, NeedsSignIn) else None,
            secrets=server.lack_of(server.all_secrets) if server.all_secrets else None,
            trusted=catalogue.trusted,
            ruled=server.ruled_reads is not None,
            by_company=server.name in self.settings.known_policy().connectors,
            **shown_of(connector),
            tools=[
                requests.ConnectorTool(
                    name=name,
                    original=tool.name,
                    description=tool.description,
                    mode=mode_of(server, catalogue, name),
                    fixed=bool(server.preset and server.preset.keeps_off(tool.name)),
                    allowed=allowed_modes(server, name, tool),
                )
                for name, tool in catalogue.tools.items()
            ],
        )
