"""Editing a meeting's review card in the terminal."""

import json
import re
import sys
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from pydantic import ValidationError

from app.base.language import tr
from app.base.phrases import sentences
from app.base.problem import Problem
from app.cli.command import Console, absolute
from app.cli.minutes import labelled, line, numbered, person, review_text
from app.cli.review_options import EDITS, NONE
from app.protocol.client import Disconnected
from app.protocol.meetings import CountDues
from app.protocol.minutes import Decision
from app.protocol.review import Item, Place, Review
from app.protocol.tasks import Answer, AnswerQuestion, ListQuestions, Question

PROMPT = tr("[y]es, go ahead · [n]o, only save the minutes · [l]ater · or an edit, such as `drop 2` ([h]elp): ")


class Draft:
    """A card with the edits so far. The daemon checks the whole when it is approved."""

    def __init__(self, console: Console, card: Review) -> None:
        self._console = console
        self._card = card.model_copy(deep=True)
        self._decisions, self._actions = labelled(self._card.decisions), numbered(self._card.actions)
        self._last_decision, self._last_action = len(card.decisions), max(map(int, self._actions), default=0)
        self._dated: set[str] = set()
        self._people_of = card.tasks_to
        """The place at which its assignees were looked up. At another they are, once it is approved."""

    @property
    def review(self) -> Review:
        items = {"decisions": [*self._decisions.values()], "actions": [*self._actions.values()]}
        return self._card.model_copy(update=items)

    @property
    def text(self) -> str:
        return review_text(self._card, self._decisions, self._actions, self._has_people)

    @property
    def _has_people(self) -> bool:
        return bool(self._people_of) and self._card.tasks_to == self._people_of

    @property
    def unpicked(self) -> dict[str, Item]:
        open = {label: it for label, it in self._actions.items() if it.owner and it.candidates and not it.assignee}
        return open if self._has_people else {}

    def edit(self, name: str, given: str) -> None:
        card, given = self._card, given.strip()
        match name:
            case "title":
                card.title = _some(given)
            case "date":
                self._held_on(card.file_date if given.lower() == "file" and card.file_date else _day(given))
            case "tasks-to":
                card.tasks_to = _place(given, card.task_places)
            case "notice-to":
                card.notice_to = _place(given, card.notice_places)
            case "minutes-to":
                card.minutes_to = absolute(_some(given))
            case "add":
                self._actions[str(self._last_action + 1)] = Item(text=_some(given), quote="")
                self._last_action += 1
            case "add-decision":
                self._decisions[f"d{self._last_decision + 1}"] = Decision(text=_some(given), quote="")
                self._last_decision += 1
            case "drop":
                for label in [self._label(each) for each in re.split(r"[,，\s]+", given)]:
                    (self._decisions if label in self._decisions else self._actions).pop(label, None)
            case _:
                label, value = [*re.split(r"\s*=\s*|\s+", given, maxsplit=1), ""][:2]
                self._edit_item(name, self._label(label), value)

    def recount_since(self, shown: Review) -> None:
        """Where it was edited as a file, the deadlines that were left as they were follow a new date."""
        before = {each.number: each.due for each in shown.actions}
        self._dated = {label for label, item in self._actions.items() if item.due != before.get(item.number)}
        if self._card.held and self._card.held != shown.held:
            self._held_on(self._card.held)

    def _edit_item(self, name: str, label: str, value: str) -> None:
        if name == "text":
            (self._decisions.get(label) or self._actions[label]).text = _some(value)
            return
        if (item := self._actions.get(label)) is None:
            raise Problem(tr("A decision can only be reworded or dropped."))
        if name == "owner" or (name == "pick" and value.lower() in NONE):
            self._reassign(item, None if value.lower() in NONE else value)
        elif name == "pick":
            ids = {each.id: each for each in item.candidates}
            offered = ids | {str(number): each for number, each in enumerate(item.candidates, 1)}
            if value not in offered:
                raise Problem(
                    tr("Pick a number from 1 to {count}.", count=len(ids))
                    if ids
                    else tr("Action {label} has no namesakes.", label=label)
                )
            item.assignee = offered[value]
        elif name == "due":
            item.due, item.due_words = None if value.lower() in NONE else _day(value), ""
            self._dated.add(label)
        elif value and value not in map(str, range(1, len(item.links) + 1)):
            raise Problem(tr("Action {label} has no link {value}.", label=label, value=value))
        else:
            item.links = [each for number, each in enumerate(item.links, 1) if value not in ("", str(number))]

    def _label(self, typed: str) -> str:
        labels = [*self._decisions, *self._actions]
        if (label := typed.lower().rstrip(".")) not in labels:
            raise Problem(
                tr(
                    "The card has no item {typed!r}. It has: {names}.",
                    typed=typed,
                    names=", ".join(labels) or tr("none"),
                )
            )
        return label

    def _reassign(self, item: Item, name: str | None) -> None:
        name = next((each for each in self._card.participants if name and each.casefold() == name.casefold()), name)
        if name == item.owner:
            return
        other = next((each for each in self._actions.values() if name and each.owner == name), Item(text="", quote=""))
        item.owner, item.assignee, item.candidates, item.doubt = name, other.assignee, other.candidates, other.doubt
        for link in item.links:
            link.editable = "not checked"

    def _held_on(self, held: date) -> None:
        counted = [item for label, item in self._actions.items() if item.due_words and label not in self._dated]
        dues = self._console.call(CountDues(held=held, words=[each.due_words for each in counted]))
        self._card.held = held
        for item, due in zip(counted, dues, strict=True):
            item.due = due


def edited(console: Console, id: str, file: str | None, edits: Sequence[tuple[str, str]]) -> Review:
    """`id` is that of a question or of its task."""
    question = next((each for each in console.call(ListQuestions()) if id in (each.id, each.task)), None)
    if question is None:
        raise Problem(tr("Nothing is waiting under {id}. It may have been answered already.", id=id))
    if question.review is None:
        raise Problem(tr("This question is not about a meeting's minutes."))
    draft = Draft(console, _read(file, question) if file else question.review)
    draft.recount_since(question.review)
    for name, value in edits:
        draft.edit(name, value)
    return draft.review


def review_here(console: Console, question: Question) -> bool:
    """Says whether the person has answered."""
    assert question.review
    draft = Draft(console, question.review)
    console.tell(f"{draft.text}\n")
    while (typed := _typed(console, PROMPT)) is not None:
        name, _, rest = typed.removeprefix("--").partition(" ")
        try:
            if (word := typed.lower()) in ("l", "later"):
                break
            if word in ("y", "yes", "n", "no"):
                if word[0] == "y" and not _pick(console, draft):
                    break
                answer = Answer(choice="once" if word[0] == "y" else "no", review=draft.review)
                console.call(AnswerQuestion(id=question.id, answer=answer))
                return True
            if name.lower() in EDITS:
                draft.edit(name.lower(), rest)
                console.tell(f"\n{draft.text}\n")
            elif typed:
                usages = {f"{it} {value.replace('=', ' ', 1)}": words for it, (value, words) in EDITS.items()}
                console.tell("\n".join(f"  {usage:19}{words}" for usage, words in usages.items()))
        except Disconnected:
            raise
        except Problem as problem:
            if all(each.id != question.id for each in console.call(ListQuestions())):
                console.tell(tr("Meanwhile this card was answered elsewhere, or made anew for changed settings."))
                return True
            console.tell(str(problem))
    if draft.review != question.review:
        console.tell(tr("Your edits were not kept."))
    return False


def _pick(console: Console, draft: Draft) -> bool:
    for label, item in draft.unpicked.items():
        choices = [f"  [{number}] {line(person(each))}" for number, each in enumerate(item.candidates, 1)]
        console.tell(
            "\n".join([line(tr("Which {owner} is to do this? {text}", owner=item.owner, text=item.text)), *choices])
        )
        while label in draft.unpicked:
            if (typed := _typed(console, tr("A number, or `none`: "))) is None:
                return False
            try:
                draft.edit("pick", f"{label}={typed or '?'}")
            except Problem as problem:
                console.tell(str(problem))
    return True


def _typed(console: Console, prompt: str) -> str | None:
    """None at the end of the input."""
    console.tell(prompt, end="")
    if not (typed := sys.stdin.readline()):
        console.tell("")
    return typed.strip() if typed else None


def _read(file: str, question: Question) -> Review:
    """The card alone, or what holds it in the output of `approval list` or `meeting follow-up`."""
    try:
        value = json.loads(sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes())
    except ValueError as error:
        raise Problem(tr("{file} is not JSON in UTF-8: {error}.", file=file, error=error)) from None
    if isinstance(value, list):
        value = next((each for each in value if isinstance(each, dict) and each.get("id") == question.id), None)
    for holder in ("question", "review"):
        if isinstance(value, dict) and holder in value:
            value = value[holder] if holder == "question" or value.get("id", question.id) == question.id else None
    if not isinstance(value, dict):
        raise Problem(tr("{file} does not hold the card {id}.", file=file, id=question.id))
    if unknown := value.keys() - Review.model_fields.keys():
        raise Problem(tr("A card has no member {names}.", names=", ".join(sorted(unknown))))
    try:
        return Review.model_validate({**(question.review.model_dump() if question.review else {}), **value})
    except ValidationError as error:
        mistakes = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        raise Problem(tr("{file} is not a review card. {mistakes}.", file=file, mistakes=mistakes)) from None


def _some(text: str) -> str:
    if not text:
        raise Problem(tr("Add the words after it."))
    return text


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Problem(tr("{text!r} is no date. Write it as YYYY-MM-DD.", text=text)) from None


def _place(named: str, places: Sequence[Place]) -> str | None:
    """By its id, or by whole words of its title."""
    if named.lower() in NONE:
        return None
    words = re.compile(rf"(?<![\w-]){re.escape(named)}(?![\w-])", re.IGNORECASE)
    found = [each for each in places if each.id == named] or [each for each in places if words.search(each.title)]
    if len(found) != 1:
        offered = "; ".join(f"{each.title} [{each.id}]" for each in found or places)
        several, none = tr("{named!r} names several places.", named=named), tr("{named!r} names no place.", named=named)
        offers = tr("Offered: {places}.", places=offered or tr("none"))
        raise Problem(line(sentences(several if found else none, offers)))
    return found[0].id
