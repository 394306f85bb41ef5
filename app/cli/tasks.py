"""Commands about tasks, their approvals and the tools."""

from app.base.language import tr
from app.cli.command import FAILED, Commands, Console, Options, absolute, explained, plain, text_of
from app.cli.review_options import add_review_options, edits_in
from app.cli.words import state_words


def register(commands: Commands) -> None:
    task = commands.group("task", tr("List, show, wait for, cancel, retry and undo tasks."))
    task.add("list", list_tasks).add_argument("--limit", type=int, default=100, metavar="N", help=tr("the newest N"))
    for command in (show, wait, cancel):
        task.add(command.__name__, command, "id")
    task.add("undo", undo, "id").add_argument(
        "--step", metavar="NAME", help=tr("only this step, as `task show` names it")
    )
    task.add("tell", tell, "id", "text")
    parser = task.add("retry", retry, "id")
    parser.add_argument("--model", metavar="M", help=tr("with this model"))
    parser.add_argument("--stronger", action="store_true", help=tr("with the strongest of the listed models"))

    approval = commands.group("approval", tr("Answer the tasks that wait for you."))
    approval.add("list", list_approvals)
    parser = approval.add("approve", approve, "id")
    parser.add_argument(
        "--for",
        dest="choice",
        choices=["once", "task", "schedule", "always"],
        default="once",
        help=tr("how long it holds"),
    )
    parser.add_argument("--folder", metavar="DIR", help=tr("the answer to “Which folder do you mean?”"))
    parser.add_argument(
        "--plan", metavar="FILE", help=tr("run this plan instead: a step a line, as the plan was shown")
    )
    parser.add_argument(
        "--set", action="append", default=[], metavar="FIELD=VALUE", help=tr("answer a server's question")
    )
    add_review_options(parser)
    approval.add("deny", deny, "id")

    commands.group("tool", tr("List the tools.")).add("list", list_tools)


@explained(tr("List the newest tasks."))
def list_tasks(console: Console, options: Options) -> None:
    from app.protocol.tasks import ListTasks

    tasks = console.call(ListTasks(limit=options.limit))
    rows = (
        (
            task.id,
            state_words(task.state),
            task.kind,
            tr("{title} (part of {parent})", title=task.title, parent=task.parent) if task.parent else task.title,
        )
        for task in tasks
    )
    console.table(
        [{"task": task.id, **task.model_dump(mode="json")} for task in tasks], rows, tr("There are no tasks yet.")
    )


@explained(tr("Show a task and its steps."))
def show(console: Console, options: Options) -> None:
    from app.cli.questions import describe
    from app.protocol.tasks import GetTask, ListSteps

    task, steps = console.call(GetTask(id=options.id)), console.call(ListSteps(id=options.id))
    lines = [f"{task.title} ({state_words(task.state)})"]
    for step in steps:
        undo = {"done": tr("(undone)"), "impossible": tr("(cannot be undone)")}.get(step.undo or "")
        facts = [
            step.task if step.task != task.id else "",
            step.name,
            state_words(step.outcome or step.state),
            step.title,
            undo,
        ]
        lines += ["  " + "  ".join(filter(None, facts)), *(f"      {change}" for change in step.changes)]
    lines += filter(None, [task.progress, describe(task.question) if task.question else None, task.answer, task.error])
    console.show({"task": task.id, **task.model_dump(mode="json"), "steps": steps}, "\n".join(lines))


@explained(tr("Wait until a task ends or needs you."))
def wait(console: Console, options: Options) -> int:
    from app.cli.follow import follow

    console.failure = {"task": options.id, "state": "failed", "answer": None}
    return follow(console, options.id, ask=False)


@explained(tr("Put a task's request again."))
def retry(console: Console, options: Options) -> int:
    from app.cli.follow import hand_over
    from app.protocol.conversations import Retry

    request = Retry(id=options.id, model=options.model, stronger=options.stronger)
    return hand_over(console, request, failure={"task": options.id})


@explained(tr("Stop a task."))
def cancel(console: Console, options: Options) -> None:
    from app.cli.follow import outcome
    from app.protocol.tasks import CancelTask

    task = console.call(CancelTask(id=options.id))
    console.show(
        outcome(task), tr("The task is {state}. {error}", state=state_words(task.state), error=task.error or "").strip()
    )


@explained(tr("Take back what a task changed. It fails if anything has to stay."))
def undo(console: Console, options: Options) -> int:
    from app.protocol.tasks import UndoTask

    undone = console.call(UndoTask(id=options.id, step=options.step))
    console.show({"task": options.id, **dict(undone)}, undone.words)
    return FAILED if undone.left else 0


@explained(tr("Add a message to a task that is at work."))
def tell(console: Console, options: Options) -> None:
    from app.cli.follow import outcome
    from app.protocol.tasks import AddMessage

    task = console.call(AddMessage(id=options.id, text=options.text))
    console.show(outcome(task), tr("It reads that before its next step."))


@explained(tr("List what waits for your answer."))
def list_approvals(console: Console, options: Options) -> None:
    from app.cli.questions import describe
    from app.protocol.tasks import ListQuestions

    questions = console.call(ListQuestions())
    text = "\n\n".join(
        tr("{id} (task {task})\n{each}", id=each.id, task=each.task, each=plain(describe(each))) for each in questions
    )
    console.show([{**dict(each), "tool": each.tool} for each in questions], text or tr("Nothing waits for you."))


@explained(
    tr("Say yes: allow a call, run a cut-off one again, run a plan, go on past a limit, roll back, or accept a review.")
)
def approve(console: Console, options: Options) -> None:
    from app.protocol.plans import from_text

    plan = from_text(text_of(options.plan)) if options.plan else None
    folder, values = options.folder and absolute(options.folder), dict(each.partition("=")[::2] for each in options.set)
    review = None
    if (edits := edits_in(options)) or options.review:
        from app.cli.review import edited

        review = edited(console, options.id, options.review, edits)
    _answer(console, options.id, choice=options.choice, folder=folder, plan=plan, values=values, review=review)


@explained(tr("Say no. The task goes on without a call, and ends at a plan or a limit."))
def deny(console: Console, options: Options) -> None:
    _answer(console, options.id, choice="no")


def _answer(console: Console, id: str, **answer: object) -> None:
    from app.cli.follow import outcome
    from app.protocol.tasks import Answer, AnswerQuestion

    task = console.call(AnswerQuestion(id=id, answer=Answer.model_validate(answer)))
    console.show(outcome(task), tr("The task goes on: deskhand task wait {id}", id=task.id))


@explained(tr("List every tool and its effect."))
def list_tools(console: Console, options: Options) -> None:
    from app.protocol.tasks import ListTools

    tools = console.call(ListTools())
    console.table(tools, ((tool.name, state_words(tool.effect), tool.description[:200]) for tool in tools), "")
