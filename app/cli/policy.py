"""`deskhand policy`: the company's rules."""

from collections.abc import Iterable
from pathlib import Path

from app.base.language import tr
from app.cli.command import FAILED, Commands, Console, Options, absolute, explained


def register(commands: Commands) -> None:
    commands.group("policy", tr("Show your company's policy, or check a file."), show).add("check", check, "file")


def show(console: Console, options: Options) -> int:
    from app.protocol.policy import GetPolicy

    view = console.call(GetPolicy())
    if view.path is None:
        console.show(view, tr("No company policy holds. An administrator puts one in {place}.", place=view.place))
        return 0
    lines = [tr("Your company's policy is {path}.", path=view.path), *_lines((it.topic, it.words) for it in view.rules)]
    if view.set_aside:
        lines += ["", tr("Of your own settings, these are not used:"), *(f"  {it.words}" for it in view.set_aside)]
    console.show(view, "" if view.problem else "\n".join([*lines, "", view.whom_to_ask]))
    if view.problem:
        console.tell(view.problem)
    return FAILED if view.problem else 0


@explained(tr("Check a policy file before it is rolled out, and say what it means. It starts no daemon."))
def check(console: Console, options: Options) -> None:
    from app.base import policy_words
    from app.base.policy_file import checked

    console.failure = {"ok": False}
    rules = policy_words.rules(checked(path := Path(absolute(options.file))))
    value = {"ok": True, "rules": [{"topic": topic, "words": words} for topic, words in rules]}
    console.show(value, "\n".join([tr("{path} is in order.", path=path), *_lines(rules)]))


def _lines(rules: Iterable[tuple[str, str]]) -> list[str]:
    return [f"\n{topic}\n  {words}" for topic, words in rules]
