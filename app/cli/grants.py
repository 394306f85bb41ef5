"""Commands about what Deskhand may do without asking."""

from app.base.language import tr
from app.cli.command import Commands, Console, Options, absolute, explained
from app.cli.words import state_words


def register(commands: Commands) -> None:
    group = commands.group("grant", tr("Grant folders, and revoke them and standing approvals."))
    group.add("list", list_grants)
    group.add("add", add, "dir")
    group.add("revoke", revoke, "id")
    local = commands.group("local-only", tr("Keep a folder's content on this computer."))
    local.add("list", list_local)
    local.add("add", mark, "dir")
    local.add("remove", release, "path")


@explained(tr("List granted folders and standing approvals."))
def list_grants(console: Console, options: Options) -> None:
    from app.protocol.grants import ListGrants

    grants = console.call(ListGrants())
    console.table(grants, ((each.id, each.words, each.target) for each in grants), tr("Nothing is granted."))


@explained(tr("Let Deskhand read and change the files in a folder."))
def add(console: Console, options: Options) -> None:
    from app.protocol.grants import GrantFolder

    grant = console.call(GrantFolder(path=absolute(options.dir)))
    console.show(grant, tr("Granted {target}.", target=grant.target))


@explained(tr("Take a grant back."))
def revoke(console: Console, options: Options) -> None:
    from app.protocol.grants import RevokeGrant

    console.show(console.call(RevokeGrant(id=options.id)), tr("Revoked."))


@explained(tr("List the marked folders, and the files that derive from something local."))
def list_local(console: Console, options: Options) -> None:
    from app.protocol.grants import ListLocal

    places = console.call(ListLocal())
    console.table(
        places, ((each.path, state_words("derived") * each.derived) for each in places), tr("Nothing is marked.")
    )


@explained(tr("Mark a folder as local only."))
def mark(console: Console, options: Options) -> None:
    from app.protocol.grants import MarkLocal

    console.show(console.call(MarkLocal(path=absolute(options.dir))), tr("Only a model on this computer reads it now."))


@explained(tr("Take the mark off a folder or file."))
def release(console: Console, options: Options) -> None:
    from app.protocol.grants import MarkLocal

    console.show(console.call(MarkLocal(path=absolute(options.path), local=False)), tr("The mark is off."))
