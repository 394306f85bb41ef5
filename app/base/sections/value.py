"""`[value]`: the estimates behind the report. The company's policy has the same section."""

from app.base.sections import Section
from app.base.sections.models import Amount, Currency


class Value(Section):
    currency: Currency = "USD"
    hour: Amount | None = None
    """What an hour of the person's work costs."""
    minutes: dict[str, Amount] = {}
    """How long each sort of work takes by hand."""
