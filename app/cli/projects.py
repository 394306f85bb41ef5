"""Commands about shared projects."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from app.base.language import tr
from app.base.phrases import in_a_row
from app.base.problem import Problem
from app.cli import project_history
from app.cli.command import WAITING, Commands, Console, Options, absolute, explained
from app.cli.project_talk import EMPTIED, named, patiently, show_saved
from app.cli.words import state_words

if TYPE_CHECKING:
    from app.protocol.projects import Project

ROLES = ("owner", "writer", "reader")
SHORT_SECONDS = 3


def register(commands: Commands) -> None:
    group = commands.group("project", tr("Share a folder with your team and your agents."), listed)
    for name, run in (("create", create), ("clone", clone)):
        parser = group.add(name, run, "name", "dir")
        parser.add_argument("--forge", metavar="URL", help=tr("a team's server; without it, this computer"))
    parser.add_argument("--yes", action="store_true", help=tr("share the files that the folder holds, without asking"))
    group.add("list", listed)
    parser = group.add("save", save, "dir")
    parser.add_argument("-m", "--message", default="", metavar="TEXT", help=tr("what you changed"))
    parser.add_argument("--emptied", action="store_true", help=tr("although all files are gone from the folder"))
    group.add("sync", sync, "dir")
    parser = group.add("search", search, "dir", "query")
    parser.add_argument("--limit", type=int, default=10, metavar="N")
    parser.add_argument(
        "--in", dest="within", default="", metavar="FOLDER", help=tr("only in this part of the project")
    )
    parser.add_argument("--no-wait", action="store_true", help=tr("only in the files that have been read so far"))
    group.add("files", files, "dir")
    project_history.register(group)
    parser = group.add("members", members, "dir")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--add", metavar="LOGIN", help=tr("add someone by their company login, or change their role"))
    which.add_argument("--remove", metavar="LOGIN")
    parser.add_argument("--role", choices=ROLES, default="writer")
    group.add("unlink", unlink, "dir")
    group.add("delete", delete, "dir").add_argument("--yes", action="store_true", help=tr("without asking"))
    servers = group.group("server", tr("The teams' servers that you use."), list_servers)
    servers.add("list", list_servers)
    servers.add("add", add_server, "url")
    servers.add("remove", remove_server, "url")
    group.add("git", git, "dir")
    group.add("credential", credential, "action")


@explained(tr("Make a project, with a folder. Files that are in it already become its first."))
def create(console: Console, options: Options) -> int:
    from app.protocol.projects import CreateProject

    if not _admitted(console, options.forge):
        return WAITING
    request = CreateProject(name=options.name, folder=absolute(options.dir), forge=options.forge)
    _joined(console, patiently(console, request), request.folder)
    return 0


@explained(tr("Get a project into a folder, and keep it synced. Files that are in it already join the project."))
def clone(console: Console, options: Options) -> int:
    from app.protocol.projects import CloneProject, ListForges, ListProjects, brings_files

    if not _admitted(console, options.forge):
        return WAITING
    request = CloneProject(name=options.name, folder=absolute(options.dir), forge=options.forge)
    folder = Path(request.folder)
    meant = [it for it in console.call(ListProjects()) if options.name.casefold() in (it.id, it.name.casefold())]
    filled = any(brings_files(folder, each) for each in meant) if meant else brings_files(folder, None)
    question = tr("{folder} holds files already. Share them all with the project's members?", folder=folder)
    if filled and console.call(ListForges()) and not _agreed(console, options, question):
        return WAITING
    _joined(console, patiently(console, request), request.folder)
    return 0


@explained(tr("List your projects and their folders."))
def listed(console: Console, options: Options) -> None:
    from app.protocol.projects import ListProjects

    projects, lines = console.call(ListProjects(fresh=True)), []
    for project in projects:
        counts = [tr("{count} new", count=project.news)] * bool(project.news)
        counts += [tr("{count} to choose", count=project.clashes)] * bool(project.clashes)
        facts = in_a_row([state_words(project.role), project.forge or tr("this computer"), *counts])
        lines.append(f"{project.name}  ({facts})")
        lines += [f"  {project.problem}"] * bool(project.problem)
        for folder in project.folders:
            words = folder.words * (folder.words != project.problem)
            lines.append(f"  {folder.path}  {state_words(folder.state)}  {words}".rstrip())
            lines += [f"    {EMPTIED}"] * folder.emptied
            lines += [f"    {each.path}: {each.words}" for each in folder.left_out]
    console.show(
        projects, "\n".join(lines) or tr("You have no project yet. `deskhand project create NAME DIR` makes one.")
    )


@explained(tr("Save the folder's changes now, under a name of your own."))
def save(console: Console, options: Options) -> None:
    from app.protocol.projects import SaveProject

    request = SaveProject(project=named(options.dir), message=options.message, emptied=options.emptied)
    show_saved(console, patiently(console, request), tr("Everything is saved already."))


@explained(tr("Save the folder's changes and get the others', without waiting for the background."))
def sync(console: Console, options: Options) -> None:
    from app.protocol.projects import SyncProject

    show_saved(console, patiently(console, SyncProject(project=named(options.dir))), tr("The folder is up to date."))


@explained(tr("Find passages in a project's documents."))
def search(console: Console, options: Options) -> None:
    from app.protocol.projects import SearchProject

    request = SearchProject(project=named(options.dir), query=options.query, limit=options.limit)
    request.within, request.patience = options.within.strip("/"), SHORT_SECONDS if options.no_wait else None
    found = patiently(console, request, reading=request.project)
    places = [it.place or tr("page {number}", number=it.page) for it in found]
    passages = (
        f"{it.path}, {place}\n  {' '.join(it.excerpt.split())}" for it, place in zip(found, places, strict=True)
    )
    console.show(found, "\n\n".join(passages) or tr("Nothing was found."))


@explained(tr("List a project's files, and whether each can be searched."))
def files(console: Console, options: Options) -> None:
    from app.protocol.projects import ListFiles

    found = console.call(ListFiles(project=named(options.dir)))
    console.table(
        found, ([it.path, f"{it.size:,}", state_words(it.parse), it.reason] for it in found), tr("It has no files yet.")
    )


@explained(tr("List a project's members, add one or remove one."))
def members(console: Console, options: Options) -> None:
    from app.protocol.projects import ListForges, ListMembers, ListProjects, SetMember

    project = named(options.dir)
    if login := options.add or options.remove:
        own = {each.login for each in console.call(ListProjects())}
        console.call(SetMember(project=project, login=login, role=options.role if options.add else None))
        if options.add and not console.call(ListForges()):
            console.tell(tr("This project is on this computer alone. Others reach only those on a team's server."))
        if options.remove and login.lower() in own:
            return console.show([], tr("You have left the project. Your files stay as they are."))
    found = console.call(ListMembers(project=project))
    return console.table(found, ([each.login, each.name, state_words(each.role)] for each in found), "")


@explained(tr("Stop syncing a folder. Its files stay, and so does the project."))
def unlink(console: Console, options: Options) -> None:
    from app.protocol.projects import StopSyncing

    console.call(StopSyncing(folder=absolute(options.dir)))
    console.show({}, tr("It is a plain folder now."))


@explained(tr("Delete a project and its history, for everyone. Their folders stay."))
def delete(console: Console, options: Options) -> int:
    from app.protocol.projects import DeleteProject

    if not _agreed(console, options, tr("Delete the project and its history for all members?")):
        return WAITING
    console.call(DeleteProject(project=named(options.dir)))
    console.show({}, tr("The project is deleted. Its folders stay, as plain folders."))
    return 0


@explained(tr("List them."))
def list_servers(console: Console, options: Options) -> None:
    from app.protocol.projects import ListForges

    found = console.call(ListForges())
    console.show(found, "\n".join(found) or tr("There is none. `deskhand project server add URL` adds one."))


@explained(tr("Add one, so that your projects there are listed."))
def add_server(console: Console, options: Options) -> int:
    if not _admitted(console, options.url):
        return WAITING
    list_servers(console, options)
    return 0


@explained(tr("Stop using one. Your folders of its projects become plain folders."))
def remove_server(console: Console, options: Options) -> None:
    from app.protocol.projects import RemoveForge

    console.call(RemoveForge(forge=options.url))
    list_servers(console, options)


@explained(tr("Show how to get a project with your own Git."))
def git(console: Console, options: Options) -> None:
    import shlex

    from app.protocol.projects import GetGitAccess

    url = console.call(GetGitAccess(project=named(options.dir))).url
    helper = f"!{shlex.quote(Path(sys.argv[0]).absolute().as_posix())} project credential"
    settings = ("credential.helper=", f"credential.helper={helper}", "credential.useHttpPath=true")
    command = ["git", "clone", *(word for each in settings for word in ("-c", each)), url]
    console.show({"url": url, "command": command}, shlex.join(command))


@explained(tr("Git's credential helper: it gives Git a short-lived password for one project."))
def credential(console: Console, options: Options) -> None:
    from app.protocol.projects import GetGitAccess

    asked = dict(line.rstrip("\r\n").partition("=")[::2] for line in sys.stdin)
    if options.action == "get":
        if "path" not in asked:
            raise Problem(tr("Git did not say which project it means. Run `git config credential.useHttpPath true`."))
        access = console.call(GetGitAccess(project=f"{asked.get('protocol')}://{asked.get('host')}/{asked['path']}"))
        print(f"username={access.username}\npassword={access.password}")
        if access.expires:
            print(f"password_expiry_utc={int(access.expires.timestamp())}")


def _agreed(console: Console, options: Options, question: str) -> bool:
    """False where there is nobody to ask."""
    if options.yes:
        return True
    if not sys.stdin.isatty():
        console.fail(tr("{question} If so, add --yes.", question=question))
        return False
    console.tell(f"{question} [y/N] ", end="")
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Problem(tr("Nothing was changed."))
    return True


def _admitted(console: Console, forge: str | None) -> bool:
    from app.cli.account import supply
    from app.protocol.account import Lack, WhoAmI
    from app.protocol.projects import AddForge

    if forge and console.call(AddForge(forge=forge)):
        words = tr("To use {forge}, sign in at {issuer}.", forge=forge, issuer=console.call(WhoAmI()).issuer)
        if not sys.stdin.isatty():
            console.fail(tr("{words} Run `deskhand login`, and then this command again.", words=words))
            return False
        console.tell(words)
        supply(console, Lack(kind="login"))
    return True


def _joined(console: Console, project: "Project", folder: str) -> None:
    lines = [tr("{name} is synced with {folder}.", name=project.name, folder=folder)]
    here = [each for each in project.folders if Path(each.path) == Path(folder).resolve()]
    lines += [tr("Left out: {path}: {words}", path=each.path, words=each.words) for it in here for each in it.left_out]
    lines += [tr("Some files have two versions. `deskhand project clashes` lists them.")] * bool(project.clashes)
    console.show(project, "\n".join(lines))
