"""`deskhand team profile`."""

from typing import TYPE_CHECKING

from app.base.language import tr
from app.base.problem import Problem
from app.cli.command import Commands, Console, Options, explained

if TYPE_CHECKING:
    import argparse

    from app.protocol.directives import ProfileVersion, Standing, Ways
    from app.protocol.profile import Profile, Sort

KINDS: dict[str, "Sort"] = {"convention": "conventions", "priority": "priorities", "request": "requests"}
EMPTY = tr("There is no profile yet. `deskhand team signals` learns one from Slack, and `team profile add` begins one.")


def register(team: Commands) -> None:
    group = team.group("profile", tr("Show, review and edit how the team works."), default=show)
    group.parser.set_defaults(proposed=False, version=None)
    which(group.add("show", show))
    add_review(group)
    group.add("edit", edit).add_argument("--file", help=tr("in place of your editor or standard input"))
    parser = group.add("add", add)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("text", metavar="TEXT")
    group.add("reword", reword, "words", "text")
    group.add("remove", remove, "words")
    choice = group.add("hours", hours).add_mutually_exclusive_group(required=True)
    choice.add_argument("text", metavar="TEXT", nargs="?")
    choice.add_argument("--learnt", action="store_true", help=tr("leave them to the next run again"))
    group.add("versions", versions)
    group.add("restore", restore).add_argument("version", metavar="VERSION", type=int)
    group.add("release", release)


def which(parser: "argparse.ArgumentParser") -> None:
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--proposed", action="store_true", help=tr("as in the change that waits for your review"))
    choice.add_argument("--version", type=int, metavar="N", help=tr("an earlier one"))


def add_review(group: Commands) -> None:
    parser = group.add("review", review)
    parser.add_argument("id", metavar="ID", nargs="?", help=tr("of the review, or of its task"))
    parser.add_argument("--profile", metavar="FILE", help=tr("your edit of `profile show --proposed`"))
    words = tr("your edit of `directives show AGENT --proposed`")
    parser.add_argument("--directives", action="append", default=[], metavar="AGENT=FILE", help=words)
    parser.add_argument("--approve", action="store_true", help=tr("apply the review ID, with these edits"))


def standing(console: Console) -> "Standing":
    from app.protocol.directives import GetWays

    found = console.call(GetWays())
    if found.problem:
        console.tell(tr("{problem} The agents are as last seen.", problem=found.problem))
    return found


def chosen(console: Console, proposed: bool) -> "Ways":
    found = standing(console)
    if proposed and not found.proposed:
        raise Problem(tr("No change waits for your review."))
    if found.proposed and not proposed:
        console.tell(tr("A change waits for your review: deskhand team profile review"))
    return found.proposed if proposed and found.proposed else found.now


def report(console: Console, before: "Ways", after: "Standing") -> None:
    from app.protocol.difference import difference

    told = difference(before, after.now)
    console.show(
        after.now,
        f"{told}\n\n" + tr("Saved.") if told else tr("Saved.") if after.now != before else tr("Nothing changed."),
    )


@explained(tr("Print the profile."))
def show(console: Console, options: Options) -> None:
    from app.cli.team.profile_text import written
    from app.protocol.directives import Ways

    if options.version is None:
        ways = chosen(console, options.proposed)
    else:
        earlier = _version(console, options.version)
        ways = Ways(version=earlier.version, profile=earlier.profile, local_only=earlier.local_only)
    if not (ways.version or ways.question):
        console.tell(EMPTY)
    if ways.local_only:
        console.tell(tr("It was learnt from local-only material, and stays on this computer."))
    console.show({name: value for name, value in ways if name != "directives"}, written(ways))


@explained(tr("Look at the change that waits for you, edit it, and apply or decline it."))
def review(console: Console, options: Options) -> int:
    from app.cli.team import ways_review

    return ways_review.review(console, options)


@explained(tr("Edit the profile that applies. No later run undoes what you change."))
def edit(console: Console, options: Options) -> None:
    from app.cli.team import profile_text
    from app.cli.team.editing import edit_of

    now = standing(console).now
    with edit_of(profile_text.written(now), options.file) as text:
        _save(console, now, profile_text.read(text, now))


@explained(tr("Add a convention, a priority or a recurring request of your own."))
def add(console: Console, options: Options) -> None:
    from app.protocol.profile import Pattern

    now, profile = _copy(console)
    profile.of(KINDS[options.kind]).append(Pattern(id="", text=_some(options.text)))
    _save(console, now, profile)


@explained(tr("Put the pattern that has these WORDS as TEXT."))
def reword(console: Console, options: Options) -> None:
    from app.cli.team.profile_text import find

    now, profile = _copy(console)
    find(profile, options.words)[1].text = _some(options.text)
    _save(console, now, profile)


@explained(tr("Remove the pattern that has these WORDS. No run proposes it again."))
def remove(console: Console, options: Options) -> None:
    from app.cli.team.profile_text import find

    now, profile = _copy(console)
    sort, pattern = find(profile, options.words)
    profile.of(sort).remove(pattern)
    _save(console, now, profile)


@explained(tr("Say when the team works."))
def hours(console: Console, options: Options) -> None:
    now, profile = _copy(console)
    profile.hours.own = not options.learnt
    profile.hours.text = profile.hours.text if options.learnt else options.text
    _save(console, now, profile)


@explained(tr("List the profile's versions, newest first."))
def versions(console: Console, options: Options) -> None:
    from app.protocol.directives import ListProfiles

    found = console.call(ListProfiles())
    rows = (
        (it.version, f"{it.time.astimezone():%Y-%m-%d %H:%M}", it.by, tr("local only") * it.local_only) for it in found
    )
    console.table(found, rows, EMPTY)


@explained(tr("Make the profile as it was in an earlier version. This counts as your edit."))
def restore(console: Console, options: Options) -> None:
    _save(console, standing(console).now, _version(console, options.version).profile)


@explained(tr("Let a profile that was learnt from local-only material leave this computer."))
def release(console: Console, options: Options) -> None:
    from app.protocol.directives import ReleaseWays

    now = standing(console).now
    if not now.local_only:
        raise Problem(tr("The profile that applies is not local only, so there is nothing to release."))
    after = console.call(ReleaseWays(version=now.version)).now
    console.show(after, tr("The profile may now go to Paperclip and to any of your models."))


def _some(text: str) -> str:
    if not text.strip():
        raise Problem(tr("Write what the pattern should say."))
    return text


def _version(console: Console, number: int) -> "ProfileVersion":
    from app.protocol.directives import ListProfiles

    for each in console.call(ListProfiles()):
        if each.version == number:
            return each
    raise Problem(
        tr("The profile has no version {number}. `deskhand team profile versions` lists them.", number=number)
    )


def _copy(console: Console) -> tuple["Ways", "Profile"]:
    now = standing(console).now
    return now, now.profile.model_copy(deep=True)


def _save(console: Console, now: "Ways", profile: "Profile") -> None:
    from app.protocol.directives import SaveWays, Ways

    report(console, now, console.call(SaveWays(edited=Ways(version=now.version, profile=profile))))
