"""Commands about tasks, their approvals and the tools."""

from app.cli.command import Commands, Console, Options, absolute


def register(commands: Commands) -> None:
    task = commands.group("task", "List, show, wait for and cancel tasks.")
    task.add("list", list_tasks).add_argument("--limit", type=int, default=100, metavar="N", help="the newest N")
    for command in (show, wait, cancel):
        task.add(command.__name__, command, "id")

    approval = commands.group("approval", "Answer the tasks that wait for you.")
    approval.add("list", list_approvals)
    parser = approval.add("approve", approve, "id")
    parser.add_argument(
        "--for", dest="choice", choices=["once", "task", "always"], default="once", help="how long it holds"
    )
    parser.add_argument("--folder", metavar="DIR", help="the answer to “Which folder do you mean?”")
    approval.add("deny", deny, "id")

    commands.group("tool", "List the tools.").add("list", list_tools)


def list_tasks(console: Console, options: Options) -> None:
    """List the newest tasks."""
    from app.protocol.tasks import ListTasks

    tasks = console.call(ListTasks(limit=options.limit))
    rows = ((task.id, task.state, task.kind, task.title) for task in tasks)
    console.table(
        [{"task": task.id, **task.model_dump(mode="json")} for task in tasks], rows, "There are no tasks yet."
    )


def show(console: Console, options: Options) -> None:
    """Show a task and its steps."""
    from app.cli.follow import describe
    from app.protocol.tasks import GetTask, ListSteps

    task, steps = console.call(GetTask(id=options.id)), console.call(ListSteps(id=options.id))
    lines = [
        f"{task.title} ({task.state})",
        *(f"  {each.name}  {each.state}  {each.title or ''}".rstrip() for each in steps),
    ]
    lines += filter(None, [task.progress, describe(task.question) if task.question else None, task.answer, task.error])
    console.show({"task": task.id, **task.model_dump(mode="json"), "steps": steps}, "\n".join(lines))


def wait(console: Console, options: Options) -> int:
    """Wait until a task ends or needs you."""
    from app.cli.follow import follow

    console.failure = {"task": options.id, "state": "failed", "answer": None}
    return follow(console, options.id, ask=False)


def cancel(console: Console, options: Options) -> None:
    """Stop a task."""
    from app.cli.follow import outcome
    from app.protocol.tasks import CancelTask

    task = console.call(CancelTask(id=options.id))
    console.show(outcome(task), f"The task is {task.state}. {task.error or ''}".strip())


def list_approvals(console: Console, options: Options) -> None:
    """List what waits for your answer."""
    from app.cli.follow import describe
    from app.protocol.tasks import ListQuestions

    questions = console.call(ListQuestions())
    text = "\n\n".join(f"{each.id} (task {each.task})\n{describe(each)}" for each in questions)
    console.show([{**dict(each), "tool": each.tool} for each in questions], text or "Nothing waits for you.")


def approve(console: Console, options: Options) -> None:
    """Allow a call, or run a cut-off one again."""
    _answer(console, options.id, choice=options.choice, folder=absolute(options.folder) if options.folder else None)


def deny(console: Console, options: Options) -> None:
    """Refuse a call, or go on without a cut-off one."""
    _answer(console, options.id, choice="no")


def _answer(console: Console, id: str, **answer: str | None) -> None:
    from app.cli.follow import outcome
    from app.protocol.tasks import Answer, AnswerQuestion

    task = console.call(AnswerQuestion(id=id, answer=Answer.model_validate(answer)))
    console.show(outcome(task), f"The task goes on: deskhand task wait {task.id}")


def list_tools(console: Console, options: Options) -> None:
    """List every tool and its effect."""
    from app.protocol.tasks import ListTools

    tools = console.call(ListTools())
    console.table(tools, ((tool.name, tool.effect, tool.description) for tool in tools), "")
