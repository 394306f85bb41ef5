"""What each agent is told of the team's ways, and the person's review of a change."""

from datetime import datetime
from typing import Literal

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.profile import SORTS, Profile
from app.protocol.wire import Data, Request

LONGEST_PATTERN = 400
MOST_PATTERNS = 60
"""Of one sort."""
LONGEST_TEXT = 20_000
MOST_LINES = 400
"""Both of an agent's directives as the person writes them."""


class Line(Data):
    """One line of an agent's directives, and whose it is."""

    text: str
    key: str = ""
    """What it was made from, such as a pattern. A line of the person's has none."""
    state: Literal["made", "own", "removed", "lapsed"] = "made"
    """The person took a `removed` one out. It is `lapsed` while the profile does not have it either."""


def text_of(lines: list[Line]) -> str:
    return "\n".join(line.text for line in lines if line.state in ("made", "own"))


class Directives(Data):
    agent: str
    name: str
    version: int = 0
    """0 while it has none. Of a proposed or edited text, the version on which it is based."""
    text: str = ""
    time: datetime | None = None
    by: str = ""
    trouble: str = ""
    """Why the tracker does not have this version yet."""
    delivered: datetime | None = None
    edited: bool = False
    """It has lines of the person's, or lacks some that they removed."""
    lines: list[Line] = []
    """Only a preview has them. Send them back unchanged, and further edits of its text are told from the profile's."""


class Ways(Data):
    """The profile and the directives: as they apply, as they are proposed, or as the person edited them."""

    version: int = 0
    """Of the profile that applies, or on which the change is based."""
    profile: Profile = Profile()
    directives: list[Directives] = []
    """In an edit, those that are left out keep what they have."""
    question: str = ""
    """Of the review, where these are the proposed ones or an edit of them."""
    local_only: bool = False
    """It was learnt from local-only material, and stays on this computer."""

    def check(self, shown: "Ways") -> None:
        """Refuses these as an edit of the ones that were shown, where they cannot be."""
        if self.question not in ("", shown.question):
            raise Problem(
                tr("These edits are of another proposed change. Look at the one that waits now, and edit that.")
            )
        before = {each.text for sort in SORTS for each in shown.profile.of(sort)} | {shown.profile.hours.text}
        for sort in SORTS:
            if len(self.profile.of(sort)) > max(MOST_PATTERNS, len(shown.profile.of(sort))):
                raise Problem(
                    tr(
                        "The profile takes at most {most} {sort}. Remove some.",
                        most=MOST_PATTERNS,
                        sort={
                            "conventions": tr("conventions"),
                            "priorities": tr("priorities"),
                            "requests": tr("requests"),
                        }[sort],
                    )
                )
        for text in (self.profile.hours.text, *(each.text for sort in SORTS for each in self.profile.of(sort))):
            if len(text) > LONGEST_PATTERN and text not in before:
                raise Problem(
                    tr(
                        "“{text}…” is longer than {longest_pattern} characters. Shorten or split it.",
                        text=text[:40],
                        longest_pattern=LONGEST_PATTERN,
                    )
                )
        texts = {each.agent: each.text for each in shown.directives}
        for each in self.directives:
            if each.text in (texts.get(each.agent), text_of(each.lines) if each.lines else None):
                continue
            if len(each.text) > LONGEST_TEXT or len(each.text.splitlines()) > MOST_LINES:
                raise Problem(
                    tr(
                        "The directives of {name} may have at most {longest_text:,} characters and {most_lines} "
                        "lines. Shorten them.",
                        name=each.name,
                        longest_text=LONGEST_TEXT,
                        most_lines=MOST_LINES,
                    )
                )
            if each.agent not in texts:
                raise Problem(
                    tr(
                        "{name} is not one of the team's agents. Leave its directives out.",
                        name=each.name or each.agent,
                    )
                )


class Standing(Data):
    now: Ways
    proposed: Ways | None = None
    question: str | None = None
    """Answer it with `once` and the edited `Answer.ways` to apply the change, or with `no`."""
    difference: str = ""
    problem: str = ""
    """Why the tracker could not be asked for its agents. They are then given as last seen."""


class ProfileVersion(Data):
    version: int
    profile: Profile
    time: datetime
    by: str
    local_only: bool = False


class GetWays(Request[Standing]):
    method = "team.ways"


class PreviewWays(Request[Ways]):
    """The directives that would follow from these edits. Nothing is stored."""

    method = "team.ways.preview"
    edited: Ways


class SaveWays(Request[Standing]):
    """The person's own edits to what applies."""

    method = "team.ways.save"
    edited: Ways


class ListVersions(Request[list[Directives]]):
    """Newest first."""

    method = "team.ways.versions"
    agent: str


class ListProfiles(Request[list[ProfileVersion]]):
    """Newest first."""

    method = "team.ways.profiles"


class ResetDirectives(Request[Standing]):
    """Gives up the person's edits of one agent's text. The earlier versions keep them."""

    method = "team.ways.reset"
    agent: str


class RetryDelivery(Request[Standing]):
    """Offers the tracker now what it does not have yet, and returns when that has been tried."""

    method = "team.ways.deliver"


class ReleaseWays(Request[Standing]):
    """The person has read the profile that applies, and lets it leave the computer although it was local only."""

    method = "team.ways.release"
    version: int
