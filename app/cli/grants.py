"""Commands about what Deskhand may do without asking."""

from app.cli.command import Commands, Console, Options, absolute


def register(commands: Commands) -> None:
    group = commands.group("grant", "Grant folders, and revoke them and standing approvals.")
    group.add("list", list_grants)
    group.add("add", add, "dir")
    group.add("revoke", revoke, "id")
    local = commands.group("local-only", "Keep a folder's content on this computer.")
    local.add("list", list_local)
    local.add("add", mark, "dir")
    local.add("remove", release, "path")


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


def list_local(console: Console, options: Options) -> None:
    """List the marked folders, and the files that derive from something local."""
    from app.protocol.grants import ListLocal

    places = console.call(ListLocal())
    console.table(places, ((each.path, "derived" * each.derived) for each in places), "Nothing is marked.")


def mark(console: Console, options: Options) -> None:
    """Mark a folder as local only."""
    from app.protocol.grants import MarkLocal

    console.show(console.call(MarkLocal(path=absolute(options.dir))), "Only a model on this computer reads it now.")


def release(console: Console, options: Options) -> None:
    """Take the mark off a folder or file."""
    from app.protocol.grants import MarkLocal

    console.show(console.call(MarkLocal(path=absolute(options.path), local=False)), "The mark is off.")
