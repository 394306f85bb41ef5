"""All that is known of a model: its provider's preset, with the person's settings laid over it."""

import hashlib
import tomllib
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Any, get_args
from urllib.parse import urlsplit

from app.base.language import tr
from app.base.problem import Problem
from app.base.sections import Section
from app.base.sections.models import PROVIDERS, Level, ModelSettings, Price
from app.protocol.messages import Usage

LEVELS: tuple[Level, ...] = get_args(Level)
FREE = Price(input=0, output=0)
READ_TO_WRITTEN = 4
"""Tasks read more tokens than they write."""
MERGED = ("quirks", "options", "headers")
"""A key of these tables replaces only that key."""


class Preset(Section):
    """A file in `resources/providers`. Its tables are as `[models.NAME]`, its first site and model the usual."""

    title: str
    sites: tuple[str, ...]
    self_hosted: bool = False
    all: dict[str, Any] = {}
    models: dict[str, dict[str, Any]] = {}
    prices: dict[str, dict[str, dict[str, Any]]] = {}
    """Of a site that has its own, by model."""


@cache
def presets() -> dict[str, Preset]:
    return {
        path.stem: Preset(**tomllib.loads(path.read_text(encoding="utf-8")))
        for path in sorted(PROVIDERS.glob("*.toml"))
    }


@dataclass(frozen=True)
class Profile:
    name: str
    """What the person calls it."""
    settings: ModelSettings
    hosted: bool = False
    """Whether it is at a preset's own address, and so is known to say when a request does not fit."""

    @classmethod
    def of(cls, name: str, own: ModelSettings) -> "Profile":
        provider = own.provider or next((key for key, each in presets().items() if _is_at(each, own.base_url)), None)
        values = own.model_dump(exclude_unset=True)
        if preset := presets().get(provider or ""):
            url, model = own.base_url or preset.sites[0], own.model or next(iter(preset.models), "")
            price = preset.prices.get(url.rstrip("/"), {}).get(model)
            usual = {"provider": provider, "base_url": url, **({"model": model} if model else {})}
            values = _merged(usual, preset.all, preset.models.get(model, {}), {"price": price} if price else {}, values)
        settings = ModelSettings(**values)
        return cls(name, settings, bool(preset and _is_at(preset, settings.base_url)))

    @property
    def url(self) -> str:
        return (self.settings.base_url or "").rstrip("/")

    @property
    def source(self) -> str:
        """What a provider wants back is for this model at this address alone, whatever it is called here."""
        return hashlib.sha256(f"{self.settings.api} {self.url} {self.settings.model}".encode()).hexdigest()[:12]

    @property
    def rank(self) -> int:
        return LEVELS.index(self.settings.level)

    @property
    def price(self) -> Price | None:
        return self.settings.price or (FREE if self.settings.local else None)

    def says(self, key: str) -> bool:
        return key in self.settings.model_fields_set

    def check(self) -> None:
        settings = self.settings
        if not settings.model:
            raise Problem(tr("Choose the provider's model for {name} on the Models page.", name=self.name))
        if settings.effort and settings.effort not in settings.efforts:
            raise Problem(
                tr(
                    "models.{name}.effort: {model} takes only {efforts}.",
                    name=self.name,
                    model=settings.model,
                    efforts=", ".join(settings.efforts),
                )
            )

    def is_cheaper_than(self, other: "Profile") -> bool:
        """Currencies are not converted, so only what is free compares across them."""
        if self.price is None or other.price is None:
            return False
        own, others = (READ_TO_WRITTEN * each.input + each.output for each in (self.price, other.price))
        return own < others and (own == 0 or self.price.currency == other.price.currency)


def cost(price: Price, usage: Usage, time: datetime) -> float:
    reading, writing = price.dearer if price.above and usage.input > price.above else (1, 1)
    cached, written = (price.input if each is None else each for each in (price.cached, price.cache_write))
    fresh = max(0, usage.input - usage.cached - usage.written)
    amount = reading * (fresh * price.input + usage.cached * cached + usage.written * written)
    time = time.astimezone(UTC)
    peak = time.weekday() < 5 and time.hour in price.peak_hours
    return (amount + writing * usage.output * price.output) * (1 if peak else price.off_peak) / 1e6


def _is_at(preset: Preset, url: str | None) -> bool:
    return not preset.self_hosted and urlsplit(url or "").netloc in [urlsplit(site).netloc for site in preset.sites]


def _merged(*layers: dict[str, Any]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for layer in layers:
        values |= {key: values.get(key, {}) | value if key in MERGED else value for key, value in layer.items()}
    return values
