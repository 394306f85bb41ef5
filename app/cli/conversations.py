"""Commands about conversations."""

from app.base.language import tr
from app.cli.command import Commands, Console, Options, explained
from app.cli.words import state_words


def register(commands: Commands) -> None:
    group = commands.group("conversation", tr("List, search, show, rename and delete conversations."))
    group.add("list", list_conversations).add_argument("--search", default="", metavar="WORDS")
    group.add("show", show, "id")
    group.add("rename", rename, "id", "title")
    group.add("delete", delete, "id")


@explained(tr("List the newest conversations."))
def list_conversations(console: Console, options: Options) -> None:
    from app.protocol.conversations import ListConversations

    found = console.call(ListConversations(search=options.search))
    rows = (
        (each.id, f"{each.updated.astimezone():%Y-%m-%d %H:%M}", state_words(each.state or ""), each.title)
        for each in found
    )
    console.table(
        found, rows, tr("There is no such conversation.") if options.search else tr("There are no conversations yet.")
    )


@explained(tr("Print a conversation."))
def show(console: Console, options: Options) -> None:
    from app.protocol.conversations import GetTranscript

    transcript = console.call(GetTranscript(id=options.id))
    lines = []
    children = {task.id for task in transcript.tasks if task.parent}
    for entry in (each for each in transcript.entries if each.task not in children or each.message.role == "tool"):
        if entry.message.role == "system":
            lines.append(f"({entry.title})")
        elif entry.message.role == "user":
            lines.append(" ".join([">", entry.message.text, *(f"[{each.name}]" for each in entry.attachments)]))
        else:
            lines.append(f"({entry.title}: {state_words(entry.outcome)})" if entry.outcome else entry.message.text)
    console.show(transcript, "\n\n".join(filter(None, lines)))


@explained(tr("Rename a conversation."))
def rename(console: Console, options: Options) -> None:
    from app.protocol.conversations import RenameConversation

    console.show(console.call(RenameConversation(id=options.id, title=options.title)), tr("Renamed."))


@explained(tr("Delete a conversation for good."))
def delete(console: Console, options: Options) -> None:
    from app.protocol.conversations import DeleteConversation

    console.show(console.call(DeleteConversation(id=options.id)), tr("Deleted."))
