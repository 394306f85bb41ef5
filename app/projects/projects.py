"""The person's projects, and this computer's copies of them."""

from app.projects.ground import Ground


class Projects:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground

    async def close(self) -> None: ...
