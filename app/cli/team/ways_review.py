"""Reviewing a proposed change of the profile and the directives in the terminal."""

import sys

from app.base.language import tr
from app.base.problem import Problem
from app.cli.command import WAITING, Console, Options
from app.cli.team import profile_text
from app.cli.team.editing import agent_in, edit_of, read, with_text
from app.protocol.client import Disconnected
from app.protocol.difference import difference
from app.protocol.directives import GetWays, PreviewWays, Ways
from app.protocol.tasks import Answer, AnswerQuestion, ListQuestions, Question

PROMPT = tr("[y]es, apply it · [n]o · [l]ater · [e]dit the profile · or `edit AGENT` for one agent's directives: ")
REPLACED = tr("That review no longer waits: it was answered, or replaced by a newer one.")


def review(console: Console, options: Options) -> int:
    if options.approve and not options.id:
        raise Problem(tr("Name the review that you have read. `deskhand team profile review` shows it with its id."))
    now = console.call(GetWays()).now
    question = next((each for each in console.call(ListQuestions()) if each.ways), None)
    if options.id and not (question and options.id in (question.id, question.task)):
        raise Problem(tr("{replaced} `deskhand team profile review` shows what waits now.", replaced=REPLACED))
    if not (question and question.ways):
        console.show(None, tr("No change waits for your review."))
        return 0
    ways = _from_files(question.ways, options)
    ways = ways if ways == question.ways else console.call(PreviewWays(edited=ways))
    if options.approve:
        return _answer(console, question, ways, yes=True)
    if sys.stdin.isatty() and sys.stderr.isatty() and not console.as_json:
        return _talk(console, question, now, ways)
    told = difference(now, ways)
    console.show({"id": question.id, "difference": told, "proposed": ways}, f"{question.reason}\n\n{told}")
    edits = tr(" with the same files") * (ways != question.ways)
    console.tell(tr("\nTo apply it{edits}: deskhand team profile review {id} --approve", edits=edits, id=question.id))
    console.tell(tr("To decline it: deskhand approval deny {id}", id=question.id))
    return WAITING


def _from_files(ways: Ways, options: Options) -> Ways:
    if options.profile:
        ways = ways.model_copy(update={"profile": profile_text.read(read(options.profile), ways)})
    for given in options.directives:
        name, _, file = given.partition("=")
        if not file:
            raise Problem(tr("Write --directives AGENT=FILE, not {given}.", given=given))
        ways = with_text(ways, agent_in(ways, name), read(file))
    return ways


def _talk(console: Console, question: Question, now: Ways, ways: Ways) -> int:
    console.tell(f"{question.reason}\n\n{difference(now, ways)}\n")
    while True:
        console.tell(PROMPT, end="")
        word, _, name = (sys.stdin.readline() or "later").strip().partition(" ")
        try:
            if word.lower() in ("l", "later"):
                break
            if word.lower() in ("y", "yes", "n", "no"):
                return _answer(console, question, ways, yes=word.lower()[0] == "y")
            if word.lower() in ("e", "edit"):
                ways = _edited(console, ways, name.strip())
                told = difference(now, ways) or tr("With your edits, nothing would change.")
                console.tell(f"\n{told}\n")
        except Disconnected:
            raise
        except Problem as problem:
            console.tell(str(problem))
            if all(each.id != question.id for each in console.call(ListQuestions())):
                edits = difference(question.ways or ways, ways)
                raise Problem(REPLACED + tr(" Your edits were:\n\n{edits}", edits=edits) * bool(edits)) from None
    console.tell(tr("It goes on waiting.") + tr(" Your edits were not kept.") * (ways != question.ways))
    return WAITING


def _edited(console: Console, ways: Ways, name: str) -> Ways:
    if name:
        agent = agent_in(ways, name)
        with edit_of(agent.text) as text:
            return console.call(PreviewWays(edited=with_text(ways, agent, text)))
    with edit_of(profile_text.written(ways)) as text:
        return console.call(PreviewWays(edited=ways.model_copy(update={"profile": profile_text.read(text, ways)})))


def _answer(console: Console, question: Question, ways: Ways, yes: bool) -> int:
    answer = Answer(choice="once", ways=None if ways == question.ways else ways) if yes else Answer(choice="no")
    console.call(AnswerQuestion(id=question.id, answer=answer))
    now = console.call(GetWays()).now
    console.show(
        now, tr("Version {version} of the profile applies.", version=now.version) if yes else tr("Nothing was changed.")
    )
    return 0
