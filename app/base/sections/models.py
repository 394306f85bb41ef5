"""`[models.NAME]`, `[routing]` and `[budgets.CURRENCY]`."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from app.base.language import tr
from app.base.paths import RESOURCES
from app.base.sections import Plain, Section, check_preset
from app.base.sections.names import AUTO

PROVIDERS = RESOURCES / "providers"
Api = Literal["openai-chat", "openai-responses", "anthropic"]
Level = Literal["light", "middle", "strong"]
Strength = Literal["chinese", "code", "writing", "analysis"]
Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Currency = Annotated[str, Field(pattern=r"^[A-Z]{3}$")]


class Price(Section):
    """For a million tokens."""

    currency: Currency = "USD"
    input: Amount
    output: Amount
    cached: Amount | None = None
    cache_write: Amount | None = None
    """Either is the price of input, where it is unset."""
    above: int | None = None
    dearer: tuple[Amount, Amount] = (1, 1)
    """The factors for input and output of a call with more than `above` tokens of input."""
    peak_hours: tuple[int, ...] = ()
    """Of weekdays, in UTC. At other times all costs `off_peak` times as much."""
    off_peak: Amount = 1


class Quirks(Section):
    max_tokens: str = "max_tokens"
    """What Chat Completions calls the limit of a reply here."""
    usage_option: bool = True
    """Whether it is sent `stream_options`."""
    reasoning_field: str | None = None
    """In which reasoning goes back. Unset, it is the one in which it came."""
    reasoning_filler: str | None = None
    signature_filler: str | None = None
    """Each stands in where a message has none, because another model wrote it."""
    strict: bool | None = None
    """What each tool says about being held to its schema."""
    tools_need_effort: str | None = None
    """Chat Completions takes tools only at this effort."""
    cache_key: bool = False
    """Whether it is sent `prompt_cache_key`."""
    branching_schemas: bool = True
    """Whether Chat Completions takes `anyOf` and the like at the top of a tool's schema."""
    key_header: str = "Authorization"


class ModelSettings(Section):
    """What is left out comes from the provider's preset."""

    provider: str | None = None
    api: Api = "openai-chat"
    base_url: Annotated[str, Field(pattern=r"^https?://[^/@\s]+(/\S*)?$")] | None = None
    """The address before `/chat/completions`, `/responses` or `/messages`. It may hold no password."""
    model: Annotated[str, Field(min_length=1)] | None = None
    """The provider's name for the model."""
    context_window: Annotated[int, Field(ge=2000)] = 32000
    """Tokens that the model takes, its answer included."""
    max_output: Annotated[int, Field(ge=1)] | None = None
    local: bool = False
    """Whether the model runs on this machine, and so may see what is marked local only."""
    vision: bool = False
    tools: bool = True
    level: Level = "middle"
    strengths: tuple[Strength, ...] = ()
    price: Price | None = None
    effort: str | None = None
    """How long it thinks: one of `efforts`."""
    efforts: dict[str, str | dict[str, Any]] = {each: each for each in ("low", "medium", "high")}
    """For each, the API's own word, or members of the request."""
    timeout_seconds: Annotated[float, Field(gt=0)] = 300
    """Of silence."""
    quirks: Quirks = Quirks()
    options: dict[str, Any] = {}
    headers: Plain = {}
    """Further members and headers of each request."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.provider:
            check_preset(PROVIDERS, self.provider)
        elif not (self.base_url and self.model):
            raise ValueError(tr("give a provider, or a base_url and a model"))
        return self


class Routing(Section):
    default: str | None = None
    """The model that answers, or `auto`. Unset, it is the first one listed, or else the built-in one."""
    order: tuple[str, ...] | None = None
    """Those that may step in, and that `auto` chooses from. Unset, all in this file, as they stand."""
    rest_seconds: Annotated[float, Field(ge=0)] = 60
    """A model that has failed is tried first again after this long."""
    classifier: str | None = None
    """A light model that says how hard a task is, where the rules cannot tell."""
    company: tuple[str, ...] = ()
    """Deskhand notes the names of the company's models here, so that it is no mistake when one of them goes."""

    def among(self, names: Collection[str]) -> Self:
        """Without the models that are not there."""
        order = self.order and tuple(each for each in self.order if each in names)
        default = self.default if self.default in (*names, AUTO) else None
        classifier = self.classifier if self.classifier in names else None
        return self.model_copy(update={"order": order, "default": default, "classifier": classifier})


class Budget(Section):
    """Of one person, in the currency that names it."""

    task: Amount | None = None
    day: Amount | None = None
    month: Amount | None = None
    soft: Annotated[float, Field(gt=0, le=1)] = 0.8
    """Past this share of one, a cheaper model answers."""
