"""Showing the company's policy, following its changes, and putting its refusals on record."""

import asyncio
from typing import Any

from app.agent.calls import Calls
from app.agent.intake import Intake
from app.base.policy import NO_POLICY, Standstill
from app.base.problem import Forbidden
from app.base.settings import SettingsFile
from app.daemon.server import Handler
from app.protocol.events import Changed, Event
from app.protocol.policy import GetPolicy, PolicyView, Rule, SetAside


def view_of(settings: SettingsFile) -> PolicyView:
    view = PolicyView(place=str(settings.policy_file.place))
    try:
        settings.policy()
    except Standstill as problem:
        view.problem = str(problem)
    policy, path = settings.policy_file.last, settings.policy_file.path
    if view.problem or policy is not NO_POLICY:
        from app.base import policy_words

        view.path, view.whom_to_ask = str(path or view.place), policy.whom_to_ask
        view.rules = [Rule(topic=topic, words=words) for topic, words in policy_words.rules(policy)]
        view.set_aside = [
            SetAside(key=list(it.key), words=it.words, whole=it.refused and it.key[0] in ("models", "connectors"))
            for it in settings.last_good().set_aside
        ]
        view.locks = policy_words.locks(policy)
    return view


class PolicyMethods:
    def __init__(self, settings: SettingsFile, intake: Intake, calls: Calls) -> None:
        self._settings = settings
        self._intake = intake
        self._calls = calls
        self._followed = settings.known_policy()

    async def get(self, request: GetPolicy) -> PolicyView:
        return view_of(self._settings)

    def hear(self, event: Event) -> None:
        if isinstance(event, Changed) and event.what == "settings":
            before, self._followed = self._followed, self._settings.known_policy()
            if before is not self._followed and before != self._followed:
                asyncio.get_running_loop().call_soon(self._intake.approve_anew)  # settings are read in transactions

    def on_record(self, method: str, handler: Handler) -> Handler:
        async def answer(request: Any) -> Any:
            try:
                return await handler(request)
            except Forbidden as refusal:
                self._calls.record_refusal(refusal, method)
                raise

        return answer
