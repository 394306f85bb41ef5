"""`policy.toml`: the company's rules, which the person's settings can only narrow."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from app.base.language import tr
from app.base.phrases import sentences
from app.base.problem import Forbidden, StorageProblem
from app.base.sections import Address, Section
from app.base.sections.accounts import PRESETS, ConnectorSettings, Login
from app.base.sections.keep import Keep
from app.base.sections.models import Budget, Currency, ModelSettings
from app.base.sections.names import ModelName, check_names
from app.base.sections.reporting import Reporting
from app.base.sections.rules import BETWEEN, Allow, Forbid
from app.base.sections.value import Value

VERSION = 1


class Standstill(StorageProblem):
    """The policy cannot be trusted. As on a full disk, tasks wait and none fails."""


class CompanyLogin(Login):
    required: bool = True
    """Whether work is refused until somebody has signed in."""


class RuledConnector(ConnectorSettings):
    """With the company's word on its tools, which are named as their server names them."""

    reads: tuple[str, ...] | None = None
    """Unset, the person may say which tools only read."""
    forbidden: tuple[str, ...] = ()


class Mirror(Section):
    mirror: Address | None = None
    """The company's copy of the model hub, for the built-in model and for speech."""


class Policy(Section):
    version: Annotated[int, Field(ge=1, strict=True)] = VERSION
    contact: str = ""
    """Whom people ask about these rules."""
    login: CompanyLogin | None = None
    models: dict[ModelName, ModelSettings] = {}
    connectors: dict[str, RuledConnector] = {}
    allow: Allow = Allow.model_construct()
    forbid: Forbid = Forbid.model_construct()
    budgets: dict[Currency, Budget] = {}
    builtin: Mirror = Mirror.model_construct()
    keep: Keep = Keep()
    value: Value = Value()
    reporting: Reporting | None = None

    @property
    def any_model(self) -> bool:
        return "models" in self.allow.any or (self.allow.models is None and not self.models)

    @property
    def any_connector(self) -> bool:
        return "connectors" in self.allow.any or (self.allow.connectors is None and not self.connectors)

    @property
    def whom_to_ask(self) -> str:
        return (
            tr("Ask {contact}.", contact=self.contact.rstrip(".。")) if self.contact else tr("Ask your administrator.")
        )

    def refusal(self, words: str, ask: bool = True) -> Forbidden:
        return Forbidden(sentences(words, self.whom_to_ask * ask))

    def tool_refusal(self, tool: str) -> Forbidden:
        return self.refusal(tr("Your company's policy forbids the tool {tool}.", tool=tool))

    @model_validator(mode="after")
    def _names_fit(self) -> Self:
        check_names(self.models, self.connectors)
        known = {"*", *map(str.casefold, self.connectors), *(path.stem for path in PRESETS.glob("*.toml"))}
        for pattern in self.forbid.tools:
            connector, between, tool = pattern.partition(BETWEEN)
            if between and not (tool and connector.casefold() in known):
                raise ValueError(
                    tr(
                        "forbid.tools: {pattern} names no connector of this file and no preset. People name their"
                        " own connectors as they like, so write *__TOOL for those",
                        pattern=pattern,
                    )
                )
        return self


NO_POLICY = Policy.model_construct()
