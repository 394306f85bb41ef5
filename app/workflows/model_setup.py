"""Setting up a model: trying a provider, storing its key, and fetching the built-in one ahead of its first use."""

from dataclasses import dataclass

from pydantic import ValidationError

from app.agent.calls import Calls
from app.agent.intake import Intake
from app.agent.journal import UNFINISHED, Kind
from app.agent.run import Run
from app.base.problem import Problem
from app.base.settings import BUILTIN, ModelSettings, Settings, SettingsFile, describe
from app.models.choice import Models
from app.protocol import models as requests
from app.protocol.messages import Marks
from app.protocol.tasks import Effect, Task
from app.protocol.wire import Data


def download_kind(models: Models) -> Kind[Data]:
    async def download(run: Run, _: Data) -> str:
        await models.builtin.prepare(run.progress)
        return models.builtin.state().reason

    return Kind("download", 1, Data, download)


@dataclass(frozen=True)
class ModelMethods:
    models: Models
    settings: SettingsFile
    intake: Intake
    calls: Calls
    download: Kind[Data]

    async def list_models(self, request: requests.ListModels) -> requests.ModelList:
        settings, builtin = self.settings.read(), self.models.builtin.state()
        shown = {"base_url", "model", "context_window"}
        return requests.ModelList(
            default=self.models.choose(),
            providers=[
                requests.Provider(name=name, **model.model_dump(include=shown), has_key=self.models.has_key(name))
                for name, model in settings.models.items()
            ],
            builtin_name=builtin.name,
            builtin_ready=builtin.ready,
            builtin_bytes=builtin.download_bytes,
            builtin_reason=builtin.reason,
            first_run=not (settings.models or settings.routing.default or builtin.ready),
        )

    async def add(self, request: requests.AddModel) -> None:
        name, values = request.provider.name, request.provider.model_dump(exclude={"name", "has_key"})
        values["base_url"] = values["base_url"].strip().rstrip("/").removesuffix("/chat/completions")
        with self.calls.own_command("add_model", Effect.CONFIGURE, name=name, **values):
            try:
                provider: ModelSettings = Settings(models={name: values}).models[name]
            except ValidationError as error:
                raise Problem(f"{describe(error)}.") from None
            await self.models.try_out(name, provider, request.key)
            changes: dict[tuple[str, ...], object] = {
                ("models", name, key): value for key, value in {"api": provider.api, **values}.items()
            }
            self.settings.change({**changes, ("routing", "default"): name})

    async def remove(self, request: requests.RemoveModel) -> None:
        with self.calls.own_command("remove_model", Effect.CONFIGURE, name=request.name):
            await self.models.remove_key(self._provider(request.name))
            default = self.settings.read().routing.default
            self.settings.change(
                {("models", request.name): None, ("routing", "default"): None if default == request.name else default}
            )

    async def set_key(self, request: requests.SetModelKey) -> None:
        with self.calls.own_command("set_model_key", Effect.CONFIGURE, name=request.name):
            await self.models.set_key(self._provider(request.name), request.key)

    async def use(self, request: requests.UseModel) -> None:
        with self.calls.own_command("use_model", Effect.CONFIGURE, name=request.name):
            self.settings.change({("routing", "default"): self.models.choose(request.name)})

    async def start_download(self, request: requests.DownloadModel) -> Task:
        journal = self.intake.journal
        for task in journal.select(f"kind = ? AND {UNFINISHED}", self.download.name):
            return task
        id = journal.add(self.download, Data(), "Download the built-in model", Marks())
        self.intake.runner.wake()
        return journal.announce(id)

    def _provider(self, name: str) -> str:
        if self.models.choose(name) == BUILTIN:
            raise Problem("The built-in model has no key, and cannot be removed.")
        return name
