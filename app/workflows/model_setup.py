"""Setting up a model: trying a provider, storing its key, and fetching the built-in one ahead of its first use."""

import re
from dataclasses import dataclass
from itertools import count
from typing import Any

from pydantic import ValidationError

from app.agent.calls import Calls
from app.agent.intake import Intake
from app.agent.journal import UNFINISHED, Kind
from app.agent.run import Run
from app.base.language import tr
from app.base.problem import Problem
from app.base.settings import AUTO, BUILTIN, Settings, SettingsFile, describe
from app.base.shipped import in_words
from app.models.builtin.model import check_builtin
from app.models.choice import Models
from app.models.profile import Profile, presets
from app.models.routing import Router
from app.models.spending import Payer, Spending
from app.protocol import models as requests
from app.protocol.messages import Marks
from app.protocol.tasks import Effect, Task
from app.protocol.wire import Data

WHICH = ("provider", "base_url", "model")
OF_A_SERVER = ("headers", "quirks", "timeout_seconds")
ENDINGS = {"/chat/completions": "openai-chat", "/responses": "openai-responses", "/messages": "anthropic"}


def download_kind(models: Models) -> Kind[Data]:
    async def download(run: Run, _: Data) -> str:
        await models.builtin.prepare(run.progress)
        return models.builtin.state().reason

    return Kind("download", 1, Data, download)


@dataclass(frozen=True)
class ModelMethods:
    models: Models
    router: Router
    spending: Spending
    settings: SettingsFile
    intake: Intake
    calls: Calls
    download: Kind[Data]

    async def list_models(self, request: requests.ListModels) -> requests.ModelList:
        settings, builtin = self.settings.read(), self.models.builtin.state()
        return requests.ModelList(
            default=self.models.choose(),
            providers=[self._shown(name) for name in settings.models],
            order=[each.name for each in self.models.listed()],
            budgets={currency: dict(budget) for currency, budget in settings.budgets.items()},
            builtin_allowed=settings.policy.allow.builtin,
            builtin_name=builtin.name,
            builtin_ready=builtin.ready,
            builtin_bytes=builtin.download_bytes,
            builtin_reason=builtin.reason,
            first_run=not (
                settings.models or settings.routing.default or (builtin.ready and settings.policy.allow.builtin)
            ),
        )

    async def list_presets(self, request: requests.ListProviders) -> list[requests.Preset]:
        """With the addresses that the policy allows."""
        from app.base.narrowing import allows_provider

        policy = self.settings.policy()
        found = [requests.Preset(**dict(it, models=list(it.models)), name=name) for name, it in presets().items()]
        for preset in found:
            preset.title = in_words(preset.title)
            preset.sites = [site for site in preset.sites if allows_provider(policy, site)]
        return [preset for preset in found if preset.sites]

    async def find(self, request: requests.FindModels) -> list[str]:
        from app.base.narrowing import check_provider

        values = self._values(request) | {"model": "any"}
        profile = _profile(request.name or "new", values)
        check_provider(self.settings.policy(), profile.settings)
        return await self.models.provider(profile, await self.models.key_for(profile, request.key)).adapter.models()

    async def add(self, request: requests.AddModel) -> requests.Provider:
        from app.models.trial import try_out

        values = self._values(request)
        name = request.name or self._free_name(_profile("new", values))
        profile, before = _profile(name, values), self.settings.own()
        with self.calls.own_command("add_model", Effect.CONFIGURE, name=name, settings=values):
            profile.check()
            # The trial is a request too, so it is made as the policy would have it, or not at all.
            profile = Profile.of(name, self.settings.preview({("models", name): values}).models[name])
            key = await self.models.key_for(profile, request.key)
            self.models.forget_findings()
            payer = Payer(self.intake.journal.owner())
            found = await try_out(self.models.provider(profile, key), self.spending, payer)
            values |= {fact: value for fact, value in found.items() if request.settings.get(fact) is None}
            await (self.models.set_key(name, key) if key else self.models.remove_key(name))
            old = before.models[name].model_fields_set if name in before.models else set()
            changes: dict[tuple[str, ...], Any] = {("models", name, it): values.get(it) for it in [*values, *old]}
            if name not in before.models:
                changes["routing", "default"] = AUTO if before.routing.default == AUTO else name
                changes["routing", "order"] = None if before.routing.order is None else [*before.routing.order, name]
            self.settings.change(changes)
        self.router.wake()
        return self._shown(name)

    async def remove(self, request: requests.RemoveModel) -> None:
        """Also one that the policy has set aside."""
        own, policy = self.settings.own(), self.settings.policy()
        name, routing = request.name if request.name in own.models else self._provider(request.name), own.routing
        with self.calls.own_command("remove_model", Effect.CONFIGURE, name=name):
            if name not in own.models:
                raise policy.refusal(tr("Your company sets up {name}, so it stays.", name=name))
            await self.models.remove_key(name)
            changes: dict[tuple[str, ...], Any] = {("routing", key): None for key, value in routing if value == name}
            changes["routing", "order"] = routing.order and [each for each in routing.order if each != name]
            self.settings.change({**changes, ("models", name): None})

    async def set_key(self, request: requests.SetModelKey) -> None:
        with self.calls.own_command("set_model_key", Effect.CONFIGURE, name=request.name):
            await self.models.set_key(self._provider(request.name), request.key)
        self.router.wake()

    async def use(self, request: requests.UseModel) -> None:
        with self.calls.own_command("use_model", Effect.CONFIGURE, name=request.name):
            self.settings.change({("routing", "default"): self.models.choose(request.name)})

    async def order(self, request: requests.OrderModels) -> None:
        with self.calls.own_command("order_models", Effect.CONFIGURE, names=request.names):
            self.settings.change({("routing", "default"): self.models.choose(), ("routing", "order"): request.names})

    async def set_budget(self, request: requests.SetBudget) -> None:
        place = ("budgets", request.currency.strip().upper())
        with self.calls.own_command("set_budget", Effect.CONFIGURE, currency=request.currency, **request.limits):
            given = dict(self.settings.policy().budgets.get(place[1], ()))  # a view sends back what it was shown
            self.settings.change(
                {(*place, span): None if it == given.get(span) else it for span, it in request.limits.items()}
            )
            budget = self.settings.own().budgets.get(place[1])
            if budget and (budget.task, budget.day, budget.month) == (None, None, None):
                self.settings.change({place: None})

    async def report(self, request: requests.GetSpending) -> list[requests.Spent]:
        return self.spending.report(self.intake.journal.owner(), request.by, request.since, request.task)

    async def start_download(self, request: requests.DownloadModel) -> Task:
        check_builtin(self.settings.read())
        journal = self.intake.journal
        for task in journal.select(f"kind = ? AND {UNFINISHED}", self.download.name):
            return task
        id = journal.add(self.download, Data(), tr("Download the built-in model"), Marks())
        self.intake.runner.wake()
        return journal.announce(id)

    def _values(self, draft: requests.Draft) -> dict[str, Any]:
        """What was said of another model or address does not hold for this one."""
        known, given = self.settings.own().models.get(draft.name), dict(draft.settings)
        old = known.model_dump(mode="json", exclude_unset=True) if known else {}
        if isinstance(url := given.get("base_url"), str):
            given["base_url"] = url = url.strip().rstrip("/")
            for ending, api in ENDINGS.items():
                given |= {"base_url": url.removesuffix(ending), "api": api} if url.endswith(ending) else {}
        usual = dict(Profile.of(draft.name, known).settings) if known else {}
        changed = {key for key in WHICH if given.get(key, usual.get(key)) != usual.get(key)}
        if changed:
            old = {key: it for key, it in old.items() if key in (*WHICH, "api", *OF_A_SERVER * (changed == {"model"}))}
        return {key: value for key, value in (old | given).items() if value is not None}

    def _free_name(self, profile: Profile) -> str:
        usual = re.sub(r"[^\w.-]+", "-", profile.settings.model or "").strip("-")
        usual = profile.settings.provider or "model" if usual in ("", "default", AUTO, BUILTIN) else usual
        names = (usual if number == 1 else f"{usual}-{number}" for number in count(1))
        taken = self.settings.own().models | self.settings.policy().models
        return next(name for name in names if name not in taken)

    def _shown(self, name: str) -> requests.Provider:
        profile = self.models.profile(name)
        price = profile.price and profile.price.model_dump(mode="json", exclude_defaults=True) | {
            "currency": profile.price.currency
        }
        facts = {"has_key": self.models.has_key(name), "by_company": name in self.settings.policy().models}
        return requests.Provider(**dict(profile.settings, price=price, **facts), name=name)

    def _provider(self, name: str) -> str:
        if self.models.choose(name) in (BUILTIN, AUTO):
            raise Problem(tr("{name} has no key, and cannot be removed.", name=name))
        return name


def _profile(name: str, values: dict[str, Any]) -> Profile:
    try:
        return Profile.of(name, Settings(models={name: values}).models[name])
    except ValidationError as error:
        raise Problem(f"{describe(error).replace('models.new', '').lstrip('.: ')}.") from None
