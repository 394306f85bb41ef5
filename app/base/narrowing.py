"""The person's settings within the company's policy. What does not fit is set aside, and their file stays as it is.

Models and connectors are judged by what they are, never by the name that the person gave them.
"""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from app.base.language import tr
from app.base.policy import Policy, RuledConnector
from app.base.sections import Section
from app.base.sections.accounts import PRESETS, ConnectorSettings, Login
from app.base.sections.keep import Keep
from app.base.sections.models import PROVIDERS, Budget, ModelSettings
from app.base.sections.names import BUILTIN
from app.base.sections.rules import BETWEEN, ConnectorRule, ModelRule, fits, lies_under
from app.base.settings import SetAside, Settings
from app.base.web import is_private

Part = TypeVar("Part", bound=Section)


def narrowed(own: Settings, policy: Policy) -> Settings:
    return Narrowing(own, policy).settings()


def closed(own: Settings, last: Policy) -> Settings:
    """While the policy is broken. Nothing is reached and nothing expires, and whoever is signed in stays so."""
    allow = last.allow.model_copy(update={"builtin": False, "models": (), "connectors": (), "any": ()})
    settings = narrowed(own, last.model_copy(update={"models": {}, "connectors": {}, "allow": allow}))
    meetings = own.meetings.model_copy(update={"poll": False, "webhook": False})
    keep = Keep(audit_least_days=settings.keep.audit_least_days)
    return settings.model_copy(update={"meetings": meetings, "keep": keep}).within(settings.policy, [])


def check_provider(policy: Policy, model: ModelSettings) -> None:
    """Before it is asked which models it has."""
    if not allows_provider(policy, url := _real(model)[0]):
        raise policy.refusal(tr("Your company's policy allows no model at {url}.", url=url))


def allows_provider(policy: Policy, url: str) -> bool:
    return policy.any_model or bool(_model_rule(policy, url, None))


def uncounted_models(policy: Policy) -> Iterator[str]:
    """Those of the company's own that its budgets would refuse. A preset is taken to know its prices."""
    sites = [site for path in PROVIDERS.glob("*.toml") for site in _provider(path.stem)["sites"]]
    for name, model in policy.models.items() if policy.budgets else ():
        if (price := model.price) is None:
            counted = model.local or model.provider or any(lies_under(_real(model)[0], site) for site in sites)
        else:
            counted = price.currency in policy.budgets or not (price.input or price.output)
        if not counted:
            yield name


def allows_preset(policy: Policy, name: str) -> bool:
    """Whether the person may add that connector."""
    return bool(narrowed(Settings(connectors={"new": ConnectorSettings(preset=name)}), policy).connectors.get("new"))


def _model_rule(policy: Policy, url: str, name: str | None) -> ModelRule | None:
    for rule in policy.allow.models or ():
        sites = [rule.base_url] if rule.base_url else _provider(rule.provider)["sites"]
        if any(lies_under(url, site) for site in sites) and (name is None or fits(name, [rule.model])):
            return rule
    return None


@dataclass
class Narrowing:
    own: Settings
    policy: Policy
    aside: list[SetAside] = field(default_factory=list)

    def settings(self) -> Settings:
        own, policy = self.own, self.policy
        models = {name: kept for name, each in own.models.items() if (kept := self._model(name, each))}
        models |= policy.models
        connectors = {name: left for name, it in own.connectors.items() if (left := self._connector(name, it))}
        connectors |= {name: self._ruled(each, each.reads, name) for name, each in policy.connectors.items()}
        changes = {
            "models": models,
            "routing": own.routing.among([*models, *[BUILTIN] * policy.allow.builtin]),
            "connectors": connectors,
            "login": self._login(),
            "budgets": own.budgets | {currency: self._budget(currency) for currency in policy.budgets},
            "builtin": self._overlaid("builtin", own.builtin, policy.builtin.model_dump(exclude_none=True)),
            "keep": self._keep(),
        }
        if own.routing.default == BUILTIN and not policy.allow.builtin:
            self._note(("routing", "default"), tr("Your company's policy does not allow the built-in model."))
        if "update_memory" in policy.forbid.own_tools:
            changes["memory"] = self._overlaid("memory", own.memory, {"learn": False})
        return own.model_copy(update=changes).within(policy, self.aside)

    def _note(self, key: tuple[str, ...], words: str, refused: bool = True) -> None:
        self.aside.append(SetAside(key, words, refused))

    def _model(self, name: str, model: ModelSettings) -> ModelSettings | None:
        policy, key, rule = self.policy, ("models", name), _model_rule(self.policy, *_real(model))
        if name in policy.models:
            self._note(key, tr("Your company sets up the model {name}, so yours of that name is not used.", name=name))
            return None
        if not (rule or policy.any_model):
            url, called = _real(model)
            words = tr("Your company's policy does not allow {model} at {url}.", model=called or name, url=url)
            self._note(key, words)
            return None
        changes = self._vouched(model, rule)
        if doubted := [it for it in changes if it in model.model_fields_set and getattr(model, it) != changes[it]]:
            keys = ", ".join(doubted)
            words = tr("For {name}, your company's policy does not take your word on: {keys}.", name=name, keys=keys)
            self._note(key, words, refused=False)
        values = model.model_dump(exclude_unset=True, exclude=set(changes))
        return ModelSettings(**values, **{it: value for it, value in changes.items() if value is not ...})

    def _vouched(self, model: ModelSettings, rule: ModelRule | None) -> dict[str, Any]:
        """What stands in for the person's word. With `...` it is the preset's."""
        policy, url = self.policy, _real(model)[0]
        counted, changes = bool(policy.budgets or policy.reporting), dict[str, Any]()
        if model.local and not (rule.local if rule else not counted or is_private(url.replace("https:", "http:", 1))):
            changes["local"] = False
        if rule and rule.price:
            changes["price"] = rule.price
        elif counted:
            at_home = not model.provider or any(lies_under(url, it) for it in _provider(model.provider)["sites"])
            changes["price"] = ... if at_home else None
        if counted or not policy.any_model:  # each could name another model or host in the request
            changes |= {"options": ..., "efforts": ...}
            changes["headers"] = {name: it for name, it in model.headers.items() if not fits(name, ["*host"])}
        return changes

    def _connector(self, name: str, connector: ConnectorSettings) -> ConnectorSettings | None:
        policy, key = self.policy, ("connectors", name)
        twins = (it for it, given in policy.connectors.items() if it == name or _is_same(connector, given))
        if twin := next(twins, None):
            words = tr("Your company sets up the connector {twin}, so your {name} is not used.", twin=twin, name=name)
            self._note(key, words)
            return None
        rule = next((each for each in policy.allow.connectors or () if _covers(each, connector)), None)
        if not (rule or policy.any_connector):
            self._note(key, tr("Your company's policy does not allow the connector {name}.", name=name))
            return None
        return self._ruled(connector, rule.reads if rule else None, "*")

    def _ruled(self, connector: ConnectorSettings, reads: tuple[str, ...] | None, name: str) -> ConnectorSettings:
        names = {"*", name.casefold(), *_presets_of(connector)}
        parts = (pattern.partition(BETWEEN) for pattern in self.policy.forbid.tools)
        forbidden = [tool for first, between, tool in parts if between and first.casefold() in names]
        forbidden += ["*"] * ("*" in self.policy.forbid.tools)
        if isinstance(connector, RuledConnector):
            return connector.model_copy(update={"forbidden": (*connector.forbidden, *forbidden)})
        if reads is None and not forbidden:
            return connector
        return RuledConnector(**dict(connector), reads=reads, forbidden=tuple(forbidden))

    def _login(self) -> Login | None:
        if (given := self.policy.login) is None:
            return self.own.login
        login = Login(**given.model_dump(exclude={"required"}))
        if (own := self.own.login) and (own.issuer.rstrip("/"), own.client_id) != (
            login.issuer.rstrip("/"),
            login.client_id,
        ):
            self._note(("login",), tr("Your company's policy sets the sign-in provider."))
        return login

    def _budget(self, currency: str) -> Budget:
        own = self.own.budgets.get(currency, Budget())
        return self._tighter(("budgets", currency), own, self.policy.budgets[currency])

    def _keep(self) -> Keep:
        return self._tighter(("keep",), self.own.keep, self.policy.keep)

    def _tighter(self, key: tuple[str, ...], own: Part, given: Part) -> Part:
        changes = {}
        for name, limit in given.model_dump(exclude_unset=True, exclude_none=True).items():
            wish = getattr(own, name) if name in own.model_fields_set else limit
            changes[name] = (max if name == "audit_least_days" else min)(wish, limit)
            if changes[name] != wish:
                whole = ".".join([*key, name])
                self._note(
                    (*key, name), tr("Your company's policy sets {key} to {value}.", key=whole, value=f"{limit:.12g}")
                )
        return own.model_copy(update=changes)

    def _overlaid(self, section: str, own: Part, given: dict[str, Any]) -> Part:
        for name, value in given.items():
            if name in own.model_fields_set and getattr(own, name) != value:
                self._note((section, name), tr("Your company's policy sets {key}.", key=f"{section}.{name}"))
        return own.model_copy(update=given)


@cache
def _preset(folder: Path, name: str) -> dict[str, Any]:
    return tomllib.loads((folder / f"{name}.toml").read_text(encoding="utf-8"))


def _provider(name: str | None) -> dict[str, Any]:
    return _preset(PROVIDERS, name) if name else {"sites": [""]}


def _real(model: ModelSettings) -> tuple[str, str]:
    """Its address, and what it is called there."""
    preset = _provider(model.provider)
    return model.base_url or preset["sites"][0], model.model or next(iter(preset.get("models", ())), "")


def _url_of(connector: ConnectorSettings) -> str:
    return connector.url or (_preset(PRESETS, connector.preset).get("url", "") if connector.preset else "")


def _presets_of(connector: ConnectorSettings) -> list[str]:
    """Also where the person has typed a preset's address."""
    urls = {path.stem: _preset(PRESETS, path.stem).get("url") for path in PRESETS.glob("*.toml")}
    return [name for name, url in urls.items() if name == connector.preset or _is_at(connector, url)]


def _is_at(connector: ConnectorSettings, url: str | None) -> bool:
    return bool(url and lies_under(_url_of(connector), url.partition("?")[0]))


def _is_same(own: ConnectorSettings, given: ConnectorSettings) -> bool:
    """Under a name of the person's, it would be free of what the company says of its tools."""
    return _is_at(own, url) if (url := _url_of(given)) else (own.preset, own.command) == (given.preset, given.command)


def _covers(rule: ConnectorRule, connector: ConnectorSettings) -> bool:
    if url := _url_of(connector):
        allowed = rule.url or (_preset(PRESETS, rule.preset).get("url") if rule.preset else None)
        return bool(allowed and lies_under(url, allowed)) and not any(fits(it, ["*host"]) for it in connector.headers)
    same = all(getattr(rule, name) == getattr(connector, name) for name in ("preset", "command", "folder", "env"))
    return same and set(connector.secrets) <= set(rule.secrets)
