"""The models that can answer."""

from app.protocol.tasks import Task
from app.protocol.wire import Data, Request


class Provider(Data):
    name: str
    base_url: str
    model: str
    context_window: int
    has_key: bool = False


class ModelList(Data):
    default: str
    providers: list[Provider]
    builtin_name: str
    builtin_ready: bool
    builtin_bytes: int
    builtin_reason: str
    first_run: bool
    """Nothing is chosen and nothing is downloaded."""


class ListModels(Request[ModelList]):
    method = "model.list"


class AddModel(Request[None]):
    """Tries the provider, and only then saves it as the default. The key crosses the socket once, inward."""

    method = "model.add"
    provider: Provider
    key: str | None = None


class RemoveModel(Request[None]):
    method = "model.remove"
    name: str


class SetModelKey(Request[None]):
    method = "model.key"
    name: str
    key: str


class UseModel(Request[None]):
    method = "model.use"
    name: str


class DownloadModel(Request[Task]):
    """Fetches the built-in model ahead of its first use."""

    method = "model.download"
