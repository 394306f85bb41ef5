"""What the company's policy says to a call, whether a model, a recipe or the person makes it. No approval lifts it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app.agent.offlimits import OffLimits
from app.agent.policy import PATHS
from app.base.language import tr
from app.base.policy import NO_POLICY, Policy
from app.base.sections.rules import NETWORK_COMMAND
from app.protocol.tasks import Effect, Target

ALWAYS = (
    "export_data", "export_audit", "delete_conversation", "login", "logout", "revoke_grant", "keep_local", "mark_local",
    "pause_schedule", "remove_schedule", "unlink_project", "start_at_login",
)  # fmt: skip
"""The person's own commands that work while the policy is broken, and before a sign-in."""


@dataclass(frozen=True)
class Rulebook:
    policy: Callable[[], Policy] = lambda: NO_POLICY
    """Raises `Standstill` while it is broken."""
    known: Callable[[], Policy] = lambda: NO_POLICY
    """The last that was in order."""
    signed_in: Callable[[], bool] = lambda: True

    def off_limits(self) -> OffLimits:
        return OffLimits(self.known())

    def allows(self, tool: str) -> bool:
        """One of Deskhand's own. A connector's has its rules in its settings."""
        return tool not in self.known().forbid.own_tools

    def check_person(self, policy: Policy) -> None:
        if policy.login and policy.login.required and not self.signed_in():
            raise policy.refusal(
                tr("Your company's policy lets Deskhand work only once you have signed in."), ask=False
            )

    def check_work(self) -> Policy:
        self.check_person(policy := self.policy())
        return policy

    def check_tool(self, tool: str) -> None:
        if tool in (policy := self.check_work()).forbid.own_tools:
            raise policy.tool_refusal(tool)

    def check_command(self, tool: str, effect: Effect) -> None:
        """The person's own. They may set Deskhand up before they sign in."""
        if tool not in ALWAYS and (effect is not Effect.CONFIGURE or tool in self.policy().forbid.own_tools):
            self.check_tool(tool)

    def check_targets(self, targets: Sequence[Target], off_limits: OffLimits) -> None:
        policy = self.policy()
        for command in (each for each in targets if each.kind == "command"):
            if command.unconfined and (off_limits or NETWORK_COMMAND in policy.forbid.own_tools):
                raise policy.refusal(tr("Your company's policy allows commands only in a sandbox, and there is none."))
            if command.network and NETWORK_COMMAND in policy.forbid.own_tools:
                raise policy.refusal(tr("Your company's policy does not let commands use the network."))
        off_limits.check(*(each.name for each in targets if each.kind in PATHS))
