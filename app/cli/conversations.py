"""Commands about conversations."""

from app.cli.command import Commands, Console, Options


def register(commands: Commands) -> None:
    group = commands.group("conversation", "List, search, show, rename and delete conversations.")
    group.add("list", list_conversations).add_argument("--search", default="", metavar="WORDS")
    group.add("show", show, "id")
    group.add("rename", rename, "id", "title")
    group.add("delete", delete, "id")


def list_conversations(console: Console, options: Options) -> None:
    """List the newest conversations."""
    from app.protocol.conversations import ListConversations

    found = console.call(ListConversations(search=options.search))
    rows = ((each.id, f"{each.updated.astimezone():%Y-%m-%d %H:%M}", each.state, each.title) for each in found)
    console.table(
        found, rows, "There is no such conversation." if options.search else "There are no conversations yet."
    )


def show(console: Console, options: Options) -> None:
    """Print a conversation."""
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
            lines.append(f"({entry.title}: {entry.outcome})" if entry.outcome else entry.message.text)
    console.show(transcript, "\n\n".join(filter(None, lines)))


def rename(console: Console, options: Options) -> None:
    """Rename a conversation."""
    from app.protocol.conversations import RenameConversation

    console.show(console.call(RenameConversation(id=options.id, title=options.title)), "Renamed.")


def delete(console: Console, options: Options) -> None:
    """Delete a conversation for good."""
    from app.protocol.conversations import DeleteConversation

    console.show(console.call(DeleteConversation(id=options.id)), "Deleted.")
