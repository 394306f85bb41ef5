"""What other rooms tell the model about where a task takes place. It is made for each prompt and never stored."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from app.agent.run import Run


@dataclass(frozen=True)
class Briefing:
    text: str = ""
    offers: Sequence[str] = ()
    """Tools whose schemas the model is given without a search."""


Briefer = Callable[[Run, str, int], Awaitable[Briefing]]
"""It gets the person's request, and about how many tokens it may take."""
