"""Showing a task's question in the terminal, and taking the answer."""

import sys

from app.base.language import tr
from app.base.phrases import in_a_row
from app.base.problem import Problem
from app.cli.account import open_page
from app.cli.command import Console, absolute
from app.protocol.forms import Field, Form, Value
from app.protocol.plans import as_text
from app.protocol.tasks import Answer, Choice, Question

KEYS: dict[Choice, str] = {
    "once": tr("[o]nce"),
    "task": tr("for this [t]ask"),
    "schedule": tr("for this [s]chedule"),
    "always": tr("[a]lways"),
    "no": tr("[n]o"),
}
VERBS = {
    "approval": tr("Allow"),
    "unknown": tr("Run again"),
    "limit": tr("Go on"),
    "plan": tr("Run it"),
    "rollback": tr("Undo"),
    "signin": tr("Do that now"),
    "form": tr("Answer"),
    "budget": tr("Go on"),
    "ways": tr("Apply it"),
}


def describe(question: Question, options: bool = True) -> str:
    """With `options`, a form's fields are shown as `approval approve` takes them."""
    if question.review:
        from app.cli.minutes import review_text

        return review_text(question.review)
    if question.ways:
        return tr(
            "{reason}\n\n{difference}\n\nTo edit it first: deskhand team profile review",
            reason=question.reason,
            difference=question.difference,
        )
    if form := question.form:
        fields = [
            f"  --set {field.name}=…  {_prompt(field)}" if options else f"  {field.title} …" for field in form.fields
        ]
        return "\n".join(
            filter(
                None,
                [tr("{connector} asks: {reason}", connector=form.connector, reason=question.reason), form.url, *fields],
            )
        )
    if question.kind not in ("approval", "unknown"):
        return "\n".join(filter(None, [question.reason, as_text(question.plan)]))
    cards = ([card.title, *card.places, card.preview, card.reason] for card in question.calls)
    return "\n\n".join("\n".join(filter(None, lines)) for lines in cards)


def put(console: Console, question: Question) -> Answer:
    console.tell(describe(question, options=False))
    if question.kind == "folder":
        console.tell(tr("Folder (nothing for none): "), end="")
        folder = sys.stdin.readline().strip()
        return Answer(choice="once", folder=absolute(folder)) if folder else Answer(choice="no")
    if question.kind == "plan":
        console.tell(
            tr("To change it, save the steps in a file: deskhand approval approve {id} --plan FILE", id=question.id)
        )
    keys = ", ".join(KEYS[choice] for choice in question.choices) if question.kind == "approval" else tr("[y]es, [n]o")
    while True:
        console.tell(tr("{verb}? {keys}: ", verb=VERBS[question.kind], keys=keys), end="")
        typed = (sys.stdin.readline() or "n").strip().lower()
        for choice in question.choices:
            if typed and choice.startswith(question.choices[0] if typed in ("y", "yes") else typed):
                return Answer(
                    choice=choice, values=_fill(console, question.form) if question.form and choice != "no" else {}
                )


def _prompt(field: Field) -> str:
    named = (value if words in ("", value) else f"{value} “{words}”" for value, words in field.options.items())
    words = tr("one or more of {names}") if field.kind == "array" else tr("one of {names}")
    options = words.format(names=in_a_row(named)) if field.options else ""
    default = "" if field.default is None else tr("else {default}", default=field.default)
    notes = "; ".join(filter(None, [field.about, options, tr("yes or no") * (field.kind == "boolean"), default]))
    return f"{field.title} ({notes})" if notes else field.title


def _fill(console: Console, form: Form) -> dict[str, Value]:
    if form.url:
        open_page(console, form.url)
    values: dict[str, Value] = {}
    for field in form.fields:
        # Values that stand for other words, such as people's ids, are picked by a number.
        coded = field.kind == "string" and any(words not in ("", value) for value, words in field.options.items())
        numbered = {str(number): value for number, value in enumerate(field.options, 1) if coded}
        choices = [f"  [{number}] {' '.join((field.options[it] or it).split())}" for number, it in numbered.items()]
        asked = "\n".join([field.title, *choices, tr("A number")]) if coded else _prompt(field)
        while True:
            console.tell(f"{asked}: ", end="")
            if not (line := sys.stdin.readline()):
                raise Problem(tr("The question is still open."))
            try:
                given = numbered.get(line.strip(), line.strip())
                values |= Form(connector=form.connector, fields=[field]).filled({field.name: given})
                break
            except Problem as problem:
                console.tell(str(problem))
    return values
