"""`deskhand team`."""

from app.cli.command import Commands


def register(commands: Commands) -> None:
    commands.group("team", "the team's tracker, agents, signals, proposals and stalled work")
