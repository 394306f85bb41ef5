"""The `[meetings]` section."""

from app.base.sections import Section


class MeetingSettings(Section):
    poll: bool = False
    """Whether Tencent Meeting is asked for the person's meetings that have ended."""
