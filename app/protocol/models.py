"""The models that can answer, and what they cost."""

from datetime import date
from typing import Any, Literal

from app.base.language import tr, tr_as, tr_count
from app.base.phrases import in_a_row
from app.protocol.tasks import Task
from app.protocol.wire import Data, Request

Grouping = Literal["model", "task", "schedule", "person", "department", "day", "call"]


LEVEL_WORDS = {"light": tr_as("model", "light"), "middle": tr_as("model", "middle"), "strong": tr_as("model", "strong")}


class Provider(Data):
    """A model that is set up, with its preset filled in."""

    name: str
    provider: str | None = None
    api: str
    base_url: str
    model: str | None
    context_window: int
    local: bool
    vision: bool
    tools: bool
    level: str
    price: dict[str, Any] | None = None
    has_key: bool = False
    by_company: bool = False

    @property
    def about(self) -> str:
        traits = {
            tr("on this computer"): self.local,
            tr("sees pictures"): self.vision,
            tr("takes no tools"): not self.tools,
        }
        return in_a_row([LEVEL_WORDS[self.level], self.cost, *filter(traits.get, traits)])

    @property
    def cost(self) -> str:
        if self.price is None:
            return tr("price unknown")
        if not (self.price["input"] or self.price["output"]):
            return tr("free")
        return tr("{input:g} / {output:g} {currency} a million tokens", **self.price)


class Preset(Data):
    name: str
    title: str
    sites: list[str]
    models: list[str]
    self_hosted: bool


class ModelList(Data):
    default: str
    providers: list[Provider]
    order: list[str]
    """Those that may step in."""
    budgets: dict[str, dict[str, float | None]]
    builtin_allowed: bool = True
    builtin_name: str
    builtin_ready: bool
    builtin_bytes: int
    builtin_reason: str
    first_run: bool
    """Nothing is chosen and nothing is downloaded."""


class Spent(Data):
    name: str | None
    calls: int
    input: int
    cached: int
    output: int
    estimated: int
    """How many of the calls came without a count."""
    currency: str | None
    cost: float | None
    """None is an unknown price."""
    model: str
    why: str
    """Both are of the last call."""

    @property
    def tokens(self) -> str:
        calls = tr_count("{count} call", "{count} calls", self.calls)
        return tr(
            "{calls}, {input:,} tokens in ({cached:,} cached), {output:,} out",
            calls=calls,
            input=self.input,
            cached=self.cached,
            output=self.output,
        )

    @property
    def amount(self) -> str:
        if self.cost is None:
            return tr("cost unknown")
        if not self.cost:
            return tr("free")
        digits = 2 if self.cost >= 0.1 else 4 if self.cost >= 0.001 else 6
        amount = f"{self.cost:.{digits}f} {self.currency}"
        return tr("about {amount}", amount=amount) if self.estimated else amount


class ListModels(Request[ModelList]):
    method = "model.list"


class ListProviders(Request[list[Preset]]):
    method = "model.presets"


class Draft(Data):
    name: str = ""
    """Unset, it is taken from the model."""
    settings: dict[str, Any]
    """As under `[models.NAME]`, laid over what stands there. None takes a key out."""
    key: str | None = None
    """It crosses the socket once, inward."""


class FindModels(Request[list[str]], Draft):
    """Asks the provider what it has."""

    method = "model.find"


class AddModel(Request[Provider], Draft):
    """Tries the model, finds out whether it takes tools and pictures, and only then saves it."""

    method = "model.add"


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
    """Or `auto`."""


class OrderModels(Request[None]):
    method = "model.order"
    names: list[str]


class SetBudget(Request[None]):
    method = "model.budget"
    currency: str
    limits: dict[Literal["task", "day", "month"], float | None]


class GetSpending(Request[list[Spent]]):
    """The person's own."""

    method = "model.spending"
    by: Grouping = "model"
    since: date | None = None
    task: str | None = None


class DownloadModel(Request[Task]):
    """Fetches the built-in model ahead of its first use."""

    method = "model.download"
