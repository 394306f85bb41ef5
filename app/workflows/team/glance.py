"""Tells a view what waits for the person on the Team page, from the database alone."""

from app.protocol.glance import GlanceAtTeam, TeamGlance
from app.workflows.team.ground import Ground

WAITING = """
SELECT
    (SELECT count(DISTINCT staff) FROM staff_runs JOIN (SELECT id, owner, state FROM tasks) ON id = task
        WHERE live AND owner = ?1 AND state = 'waiting' AND ?2 = 'own') AS agents,
    (SELECT count(*) FROM proposals WHERE owner = ?1 AND tracker = ?2
        AND state IN ('waiting', 'conflict')) AS proposals,
    (SELECT count(*) FROM stalls WHERE owner = ?1 AND tracker = ?2 AND state = 'escalated') AS stalls,
    (SELECT count(*) FROM team_reviews JOIN tasks ON tasks.id = task
        WHERE tasks.owner = ?1 AND state = 'waiting') AS reviews
"""


class TeamGlanceMethods:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground

    async def take(self, request: GlanceAtTeam) -> TeamGlance:
        journal, paperclip = self._ground.journal, self._ground.settings.last_good().team.paperclip
        tracker = f"paperclip:{paperclip.company}" if paperclip else "own"  # `Tracker.key`, without loading one
        (counts,) = journal.database.all(WAITING, journal.owner(), tracker)
        return TeamGlance(paperclip=f"{paperclip.url} {paperclip.company}" if paperclip else "", **counts)
