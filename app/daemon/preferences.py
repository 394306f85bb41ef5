"""The settings that views read and change."""

from dataclasses import dataclass

from app.agent.calls import Calls
from app.base.settings import Settings, SettingsFile
from app.desktop import session
from app.protocol.tasks import Effect
from app.protocol.views import ChangeSetting, GetPreferences, Preferences


def language(settings: Settings) -> str:
    return settings.language or session.language()


@dataclass(frozen=True)
class PreferenceMethods:
    settings: SettingsFile
    calls: Calls

    async def get(self, request: GetPreferences) -> Preferences:
        settings = self.settings.last_good()
        return Preferences(**dict(settings.window), hotkeys=dict(settings.hotkeys), language=language(settings))

    async def change(self, request: ChangeSetting) -> Preferences:
        with self.calls.own_command("change_setting", Effect.CONFIGURE, change={request.key: request.value}):
            self.settings.change({tuple(request.key.split(".")): request.value})
        return await self.get(GetPreferences())
