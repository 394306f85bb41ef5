"""A run proposes a change, and the person's answer applies it. Nothing is awaited between reading and storing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from app.agent.calls import OWN_COMMAND
from app.agent.run import Run
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.directives import ProfileVersion, Ways
from app.protocol.messages import Marks
from app.protocol.profile import Profile
from app.protocol.tasks import ENDED, Answer, Effect
from app.workflows.team.directives import card, profiles
from app.workflows.team.directives.drafts import Drafts
from app.workflows.team.directives.store import Review, Store
from app.workflows.team.directives.wording import Member
from app.workflows.team.ground import Ground

BASIS, PROPOSED = "directives/basis", "directives/review"


def basis(ground: Ground, run: Run) -> Profile:
    """What a run builds on: the proposed profile while a review waits, and else the one that applies.

    Where that is local only, the run becomes so too.
    """
    settle(ground)
    return Profile.model_validate_json(run.value(BASIS, lambda: _basis(ground, run).model_dump_json()))


async def propose(ground: Ground, run: Run, profile: Profile) -> str | None:
    """Gives the task that waits for the person's review, or None if nothing that they see would change."""
    if (task := run.recorded(PROPOSED)) is not None:
        return task or None
    await look_at_agents(ground)
    with changing(ground) as tasks:
        task = run.value(PROPOSED, lambda: _propose(ground, run, profile, tasks))
    return task or None


async def look_at_agents(ground: Ground) -> str:
    """Makes the directives follow the tracker's agents. Says why those could not be had, where that is so."""
    owner, members, problem = ground.journal.owner(), None, ""
    tracker = ground.trackers.current()
    try:
        agents = await tracker.agents()
        members = [Member(id=it.id, name=it.name, role=it.role, lead=it.lead.name) for it in agents]
        members.sort(key=lambda each: (each.name.casefold(), each.id))
    except Problem as error:
        problem = str(error)
    if owner == ground.journal.owner() and tracker.key == ground.trackers.current().key:
        take_roster(ground, tracker.key, members)
    return problem


def take_roster(ground: Ground, tracker: str, members: list[Member] | None) -> None:
    """Without `members`, they are as last seen."""
    settle(ground)
    store, tasks = Store(ground.journal), []
    with ground.journal.database.transaction():
        if news := members is not None and members != store.roster(tracker):
            store.put_roster(tracker, members or [])
        news |= Drafts(store, tracker).catch_up()
        if (review := store.waiting()) and (news or review.tracker != tracker):
            tasks = card.show(ground, replace(review, tracker=tracker))
    if news or tasks:
        _announce(ground, tasks)


@contextmanager
def changing(ground: Ground) -> Iterator[list[str]]:
    """One transaction. The tasks that are put into the list are announced after it."""
    settle(ground)
    tasks: list[str] = []
    with ground.journal.database.transaction():
        yield tasks
    _announce(ground, tasks)


def settle(ground: Ground) -> None:
    """Acts on an answer or a Stop. Its task may still wait for a slot, so whoever comes first does this."""
    journal, store = ground.journal, Store(ground.journal)
    if not (review := store.waiting()):
        return
    row = journal.database.one(
        "SELECT state, questions.answer FROM questions JOIN tasks ON tasks.id = task WHERE questions.id = ?",
        review.question,
    )
    if row and not row["answer"] and row["state"] not in ENDED:
        return
    answer = Answer.model_validate_json(row["answer"]) if row and row["answer"] else Answer(choice="no")
    audit, yes = ground.calls.audit, answer.choice != "no"
    record = audit.draft(
        user=journal.owner(),
        task=review.task,
        tool="team_profile_review",
        effect=Effect.CONFIGURE,
        arguments={"on": store.profile().version, "edited": answer.ways is not None},
        why=tr("The team's chat suggested a change to its profile and its agents' directives."),
        **({"outcome": "allowed", "approved_by": OWN_COMMAND} if yes else {"outcome": "denied"}),
    )
    with audit.recording(record):
        if yes:
            store.put_review(None)
            apply(ground, review.tracker, with_edits(store, review, answer.ways))
        else:
            store.put_review(replace(review, task=None))
            _keep_counts(store, review)
    ground.changed()


def with_edits(store: Store, review: Review, edits: Ways | None) -> Ways:
    profile = profiles.edited(review.profile, edits.profile) if edits else review.profile
    ways = Drafts(store, review.tracker).following(profile, edits.directives if edits else (), review.profile)
    return ways.model_copy(update={"question": review.question, "local_only": review.local_only})


def apply(ground: Ground, tracker: str, ways: Ways) -> None:
    """Call it in a transaction."""
    store, person = Store(ground.journal), ground.person()
    now = store.profile()
    if (ways.profile, ways.local_only) != (now.profile, now.local_only):
        new = ProfileVersion(version=now.version + 1, profile=ways.profile, time=ground.journal.clock(), by=person)
        store.put_profile(new.model_copy(update={"local_only": ways.local_only}))
    Drafts(store, tracker).apply(ways, person)


def _basis(ground: Ground, run: Run) -> Profile:
    store = Store(ground.journal)
    standing = store.waiting() or store.profile()
    run.mark(Marks(outside_text=True, local_only=standing.local_only))
    return standing.profile


def _propose(ground: Ground, run: Run, profile: Profile, tasks: list[str]) -> str:
    store, recorded = Store(ground.journal), run.recorded(BASIS)
    now, last = store.profile(), store.review()
    standing = store.waiting() or now
    base = Profile.model_validate_json(recorded) if recorded else standing.profile
    profile = profiles.rebased(base, profile, standing.profile)
    local_only = run.marks.local_only or standing.local_only or now.local_only
    review = Review(None, "", ground.trackers.current().key, profile, local_only)
    news = profiles.changes(now.profile, profile)
    # Nobody is asked every morning what they have just declined. When they start a run themselves, they are.
    if run.schedule and last and not last.task and news <= profiles.changes(now.profile, last.profile):
        _keep_counts(store, review)
        return ""
    only_counts = not profiles.changes(standing.profile, profile)
    if isinstance(standing, Review) and only_counts and local_only > standing.local_only:
        return standing.task or ""  # they must not make the change that waits local only
    tasks += card.show(ground, review)
    if not news:
        _keep_counts(store, review)
    return waiting.task or "" if (waiting := store.waiting()) else ""


def _keep_counts(store: Store, review: Review) -> None:
    """Those of local-only material are not kept in a profile that may leave."""
    now = store.profile()
    if review.local_only <= now.local_only:
        store.put_profile(now.model_copy(update={"profile": profiles.with_counts(now.profile, review.profile)}))


def _announce(ground: Ground, tasks: list[str]) -> None:
    for task in tasks:
        ground.journal.announce(task)
    ground.changed()
