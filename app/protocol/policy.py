"""The company's policy, as the person may see it."""

from app.protocol.wire import Data, Request


class Rule(Data):
    topic: str
    words: str


class SetAside(Data):
    """A setting of the person's that the policy overrules. It stays in their file."""

    key: list[str]
    words: str
    whole: bool = False
    """It is a model or a connector that is not used at all, and can be removed."""


class PolicyView(Data):
    path: str | None = None
    """None, where no policy holds."""
    place: str = ""
    """Where an administrator puts one."""
    problem: str | None = None
    """Why work stands still. The rest is then of the last policy that was in order."""
    whom_to_ask: str = ""
    rules: list[Rule] = []
    set_aside: list[SetAside] = []
    locks: dict[str, str] = {}
    """What is not the person's to choose, each with a sentence: a tool that has a control by its name, and `login`,
    `models`, `new models`, `builtin`, `connectors`, `new connectors`, `budgets`, `folders` or `mirror`."""


class GetPolicy(Request[PolicyView]):
    method = "policy.get"
