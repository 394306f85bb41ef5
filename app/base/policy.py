"""`policy.toml`: the company's rules, which the person's settings can only narrow."""

from app.base.sections import Section
from app.base.sections.keep import Keep
from app.base.sections.reporting import Reporting
from app.base.sections.value import Value

VERSION = 1


class Policy(Section):
    version: int = VERSION
    keep: Keep = Keep()
    value: Value = Value()
    reporting: Reporting | None = None
