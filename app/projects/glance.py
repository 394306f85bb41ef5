"""Tells a view whether there are projects or proposals, from the database alone."""

from app.projects.ground import Ground
from app.protocol.glance import Glance, TakeGlance

PROJECTS = "SELECT count(*) FROM projects WHERE owner = ?"
PROPOSALS = "SELECT project, count(*) FROM memory_proposals WHERE owner = ? GROUP BY project"


class GlanceMethods:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground

    async def take(self, request: TakeGlance) -> Glance:
        database, owner = self._ground.database, self._ground.session.owner()
        return Glance(
            learns=self._ground.settings.last_good().memory.learn,
            projects=database.all(PROJECTS, owner)[0][0],
            proposals={row[0]: row[1] for row in database.all(PROPOSALS, owner)},
        )
