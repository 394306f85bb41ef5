"""Commands about what Deskhand may do without asking."""

from app.cli.command import Commands, Console, Options, absolute


def register(commands: Commands) -> None:
    group = commands.group("grant", "Grant folders, and revoke them and standing approvals.")
    group.add("list", list_grants)
    group.add("add", add, "dir")
    group.add("revoke", revoke, "id")


def list_grants(console: Console, options: Options) -> None:
    """List granted folders and standing approvals."""
    from app.protocol.grants import ListGrants

    grants = console.call(ListGrants())
    console.table(grants, ((each.id, each.words, each.target) for each in grants), "Nothing is granted.")


def add(console: Console, options: Options) -> None:
    """Let Deskhand read and change the files in a folder."""
    from app.protocol.grants import GrantFolder

    grant = console.call(GrantFolder(path=absolute(options.dir)))
    console.show(grant, f"Granted {grant.target}.")


def revoke(console: Console, options: Options) -> None:
    """Take a grant back."""
    from app.protocol.grants import RevokeGrant

    console.show(console.call(RevokeGrant(id=options.id)), "Revoked.")
