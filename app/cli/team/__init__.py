"""`deskhand team`."""

from app.base.language import tr
from app.cli.command import Commands
from app.cli.team import agents, directives, items, paperclip, profile, proposals, signals, stalls


def register(commands: Commands) -> None:
    team = commands.group("team", tr("The team's tracker, agents, signals, proposals and stalled work."))
    items.register(team)
    agents.register(team)
    paperclip.register(team)
    proposals.register(team)
    signals.register(team)
    stalls.register(team)
    profile.register(team)
    directives.register(team)
