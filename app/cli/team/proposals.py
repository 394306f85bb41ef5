"""Commands about proposals."""

from typing import TYPE_CHECKING

from app.base.language import tr
from app.cli.command import FAILED, Commands, Console, Options, explained

if TYPE_CHECKING:
    from app.protocol.proposals import Proposal, Proposing

NONE = tr("There are no proposals. `deskhand team proposal examine PROJECT --when WORDS` has an agent look for some.")


def register(team: Commands) -> None:
    group = team.group("proposal", tr("What a maintenance agent proposes, and people decide."), list_proposals)
    group.add("list", list_proposals).add_argument("--most", type=int, metavar="N", help=tr("200 by default"))
    for command in (approve, reject):
        group.add(command.__name__, command, "item")
    group.add("check", check)
    parser = group.add("examine", examine, "project")
    parser.add_argument("--when", required=True, metavar="WORDS", help=tr("such as “every Monday at 9”, or cron"))
    parser.add_argument("--focus", default="", metavar="WORDS", help=tr("what to look for"))
    parser.add_argument("--model", metavar="M")
    parser.add_argument("--local-only", action="store_true", help=tr("only local models, and nothing is posted"))
    parser = group.add("post", post)
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("channel", nargs="?", default="", metavar="CHANNEL", help=tr("its name or id"))
    where.add_argument("--off", action="store_true", help=tr("decide only here and in the window"))
    parser.add_argument("--approver", action="append", default=[], metavar="NAME", help=tr("whose reaction decides"))
    group.add("status", status)


@explained(tr("List the proposals: whether each is approved, assigned and started."))
def list_proposals(console: Console, options: Options) -> None:
    from app.protocol.proposals import ListProposals

    most = getattr(options, "most", None)
    _list(console, console.call(ListProposals() if most is None else ListProposals(most=most)))


@explained(tr("Move a proposal to To do. That assigns nobody."))
def approve(console: Console, options: Options) -> int:
    return _decide(console, options.item, approve=True)


@explained(tr("Cancel a proposal. It is not made again."))
def reject(console: Console, options: Options) -> int:
    return _decide(console, options.item, approve=False)


@explained(tr("Read the reactions now, and try again whatever has failed."))
def check(console: Console, options: Options) -> None:
    from app.protocol.proposals import CheckProposals

    _list(console, console.call(CheckProposals()))


@explained(tr("Have the maintenance agent examine a project on a schedule, or change that."))
def examine(console: Console, options: Options) -> None:
    from app.cli.work import project_named
    from app.protocol.proposals import Examine

    given = {name: getattr(options, name) for name in ("when", "focus", "model", "local_only")}
    _status(console, console.call(Examine(project=project_named(options.project), **given)))
    console.tell(tr("`deskhand schedule run ID` runs one now. `pause` and `remove` work there too."))


@explained(tr("Post proposals to a Slack channel, where the approvers' reactions decide them."))
def post(console: Console, options: Options) -> None:
    from app.protocol.proposals import PostProposals

    _status(console, console.call(PostProposals(channel=options.channel, approvers=options.approver)))


@explained(tr("Show which projects are examined, and where proposals are posted."))
def status(console: Console, options: Options) -> None:
    from app.protocol.proposals import GetProposing

    _status(console, console.call(GetProposing()))


def _decide(console: Console, item: str, approve: bool) -> int:
    from app.protocol.proposals import Decide

    proposal = console.call(Decide(item=item, approve=approve))
    confirmed = proposal.state in ("approved", "rejected")
    facts = _facts(proposal) if approve and confirmed else [proposal.standing]
    console.show(proposal, f"{proposal.item.label}: {'. '.join(facts)}. {proposal.trouble}".strip())
    return 0 if confirmed else FAILED


def _facts(proposal: "Proposal") -> list[str]:
    item = proposal.item
    whose = tr("Not assigned") if item.assignee.kind == "nobody" else tr("Assigned to {name}", name=item.assignee.name)
    return [proposal.standing, whose, tr("Work has started") if item.started else tr("Not started")]


def _list(console: Console, proposals: "list[Proposal]") -> None:
    console.table(proposals, ((it.item.label, *_facts(it), it.project, it.item.title) for it in proposals), NONE)
    for each in proposals:
        if each.trouble and not console.as_json:
            console.tell(f"{each.item.label}: {each.trouble}")


def _status(console: Console, proposing: "Proposing") -> None:
    lines = [f"{each.id}  {each.name}: {each.words}. {each.status}" for each in proposing.schedules]
    names = ", ".join(f"{each.name} ({each.id})" for each in proposing.approvers)
    where = tr(
        "Proposals are posted in #{value}. Approvers: {names}.",
        value=proposing.channel.removeprefix("#"),
        names=names or tr("none"),
    )
    closing = [where if proposing.channel else tr("Proposals are not posted in Slack."), proposing.problem]
    console.show(proposing, "\n".join([*(lines or [tr("No project is examined.")]), *filter(None, closing)]))
