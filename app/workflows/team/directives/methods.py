"""What the views ask about the profile and the directives, and the person's own edits."""

from dataclasses import replace

from app.base.language import tr
from app.base.phrases import sentences
from app.base.problem import Problem
from app.protocol.difference import difference
from app.protocol.directives import (
    Directives,
    GetWays,
    ListProfiles,
    ListVersions,
    PreviewWays,
    ProfileVersion,
    ReleaseWays,
    ResetDirectives,
    RetryDelivery,
    SaveWays,
    Standing,
    Ways,
)
from app.protocol.profile import Profile
from app.protocol.tasks import Effect
from app.workflows.team.directives import card, profiles
from app.workflows.team.directives.door import Door
from app.workflows.team.directives.drafts import Drafts
from app.workflows.team.directives.lines import tidy
from app.workflows.team.directives.review import apply, changing, look_at_agents, settle, take_roster, with_edits
from app.workflows.team.directives.store import Store

STALE = tr("Nothing was saved: look at it again, and make your edit there.")


class WaysMethods:
    def __init__(self, door: Door) -> None:
        self._ground = door.ground
        self._patrol = door.patrol

    async def ways(self, request: GetWays) -> Standing:
        problem = await look_at_agents(self._ground)
        return self._standing().model_copy(update={"problem": problem})

    async def preview(self, request: PreviewWays) -> Ways:
        drafts, edits = self._drafts(), request.edited
        if not edits.question:
            return _edited(drafts, edits)
        if not (review := drafts.store.waiting()):
            raise Problem(tr("This change no longer waits for your review."))
        edits.check(card.proposed(drafts.store, review))
        return with_edits(drafts.store, review, edits)

    async def save(self, request: SaveWays) -> Standing:
        edits = request.edited
        if edits.question:
            raise Problem(tr("These are edits of a proposed change. They apply when you approve its review."))
        drafts = self._drafts()
        now, ways = drafts.now(), _edited(drafts, edits)
        change = difference(now, ways)
        with self._ground.calls.own_command("team_profile_edit", Effect.CONFIGURE, on=now.version, change=change):
            self._apply(ways)
        return self._standing()

    async def reset(self, request: ResetDirectives) -> Standing:
        drafts = self._drafts()
        ways = drafts.following(drafts.store.profile().profile, afresh=request.agent)
        if not (agent := next((each for each in ways.directives if each.agent == request.agent), None)):
            raise Problem(tr("{agent} is not one of the team's agents.", agent=request.agent))
        with self._ground.calls.own_command("team_directives_reset", Effect.CONFIGURE, agent=agent.name):
            self._apply(ways)
        return self._standing()

    async def release(self, request: ReleaseWays) -> Standing:
        drafts = self._drafts()
        now = drafts.store.profile()
        with self._ground.calls.own_command("team_profile_release", Effect.CONFIGURE, version=request.version):
            if request.version != now.version:
                raise Problem(tr("The profile has changed since you read it. Read it again before you release it."))
            self._apply(drafts.following(now.profile).model_copy(update={"local_only": False}))
        return self._standing()

    async def retry(self, request: RetryDelivery) -> Standing:
        problem, drafts = await look_at_agents(self._ground), self._drafts()
        drafts.store.make_due(drafts.tracker)
        await self._patrol.look_now()
        return self._standing().model_copy(update={"problem": problem})

    async def versions(self, request: ListVersions) -> list[Directives]:
        drafts = self._drafts()
        return drafts.store.versions(drafts.tracker, request.agent)

    async def profile_versions(self, request: ListProfiles) -> list[ProfileVersion]:
        settle(self._ground)
        return [each for each in Store(self._ground.journal).profiles() if each.version]

    def _drafts(self) -> Drafts:
        """The tracker may have been switched a moment ago."""
        tracker = self._ground.trackers.current().key
        take_roster(self._ground, tracker, None)
        return Drafts(Store(self._ground.journal), tracker)

    def _standing(self) -> Standing:
        drafts = self._drafts()
        if not ((review := drafts.store.waiting()) and (asked := card.question_of(self._ground, review))):
            return Standing(now=drafts.now())
        proposed = card.proposed(drafts.store, review)
        return Standing(now=drafts.now(), proposed=proposed, question=asked.id, difference=asked.difference)

    def _apply(self, ways: Ways) -> None:
        """A change that waits is then shown on top of this."""
        ground, store = self._ground, Store(self._ground.journal)
        with changing(ground) as tasks:
            before = store.profile().profile
            apply(ground, ground.trackers.current().key, ways)
            if review := store.waiting():
                profile = profiles.rebased(before, review.profile, ways.profile)
                tasks += card.show(ground, replace(review, profile=profile))


def _edited(drafts: Drafts, edits: Ways) -> Ways:
    """What the person left as they found it may be out of date, and what they changed may not."""
    now, store = drafts.now(), drafts.store
    edits.model_copy(update={"directives": []}).check(now)
    if edits.version == now.version:
        profile = profiles.edited(now.profile, edits.profile)
    else:
        found = next((each.profile for each in store.profiles() if each.version == edits.version), Profile())
        if profiles.edited(found, edits.profile) != found:
            raise Problem(sentences(tr("The profile has changed since you began."), STALE))
        profile = now.profile
    newest, typed = {each.agent: each.version for each in now.directives}, []
    for each in edits.directives:
        if each.version == newest.get(each.agent):
            typed.append(each)
            continue
        texts = {it.version: it.text for it in store.versions(drafts.tracker, each.agent)}
        if tidy(each.text) != tidy(texts.get(each.version, "")):
            raise Problem(
                sentences(tr("The directives of {name} have changed since you began.", name=each.name), STALE)
            )
    edits.model_copy(update={"directives": typed}).check(now)
    return drafts.following(profile, typed)
