"""`[keep]`: how long data is kept. The company's policy has the same section, and the shorter time holds."""

from typing import Annotated

from pydantic import Field

from app.base.sections import Section

Days = Annotated[int, Field(ge=1)]


class Keep(Section):
    """Unset, a thing is kept until the person erases it."""

    conversations_days: Days | None = None
    audit_days: Days | None = None
