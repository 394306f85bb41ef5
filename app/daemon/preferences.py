"""The settings that views read and change."""

import os
from dataclasses import dataclass

from app.agent.calls import Calls
from app.base.installed import lasting_command
from app.base.paths import Paths
from app.base.settings import Settings, SettingsFile
from app.desktop import session
from app.protocol.tasks import Effect
from app.protocol.views import ChangeSetting, GetPreferences, Preferences, StartAtLogin


def language(settings: Settings) -> str:
    return settings.language or session.language()


@dataclass(frozen=True)
class PreferenceMethods:
    paths: Paths
    settings: SettingsFile
    calls: Calls

    async def get(self, request: GetPreferences) -> Preferences:
        settings = self.settings.last_good()
        return Preferences(
            **dict(settings.window),
            hotkeys=dict(settings.hotkeys),
            language=language(settings),
            speech_model=settings.voice.model,
            read_answers=settings.voice.read_answers,
        )

    async def change(self, request: ChangeSetting) -> Preferences:
        with self.calls.own_command("change_setting", Effect.CONFIGURE, change={request.key: request.value}):
            self.settings.change({tuple(request.key.split(".")): request.value})
        return await self.get(GetPreferences())

    async def start_at_login(self, request: StartAtLogin) -> bool:
        from app.desktop import autostart

        home = [str(self.paths.data)] if os.environ.get("DESKHAND_HOME") else []
        name = f"deskhand-{self.paths.scope}" if home else "deskhand"
        if request.on is not None:
            with self.calls.own_command("start_at_login", Effect.CONFIGURE, on=request.on):
                autostart.switch(name, lasting_command("app.cli.at_login", *home) if request.on else None)
        return autostart.is_on(name)
