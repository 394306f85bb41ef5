"""How the daemon and this desktop are doing."""

from app.protocol.wire import Data


class Finding(Data):
    """One line of `deskhand doctor`."""

    topic: str
    ok: bool
    detail: str
    fix: str = ""
