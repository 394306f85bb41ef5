"""Time zones by their IANA names."""

from zoneinfo import ZoneInfo

from app.base.language import tr
from app.base.problem import Problem


def zone_named(name: str | None) -> ZoneInfo:
    if not name:
        from tzlocal import get_localzone_name

        try:
            name = get_localzone_name() or "UTC"
        except (LookupError, ValueError):
            raise Problem(tr("This computer's time zone is unclear. Name one, such as Europe/Berlin.")) from None
    try:
        return ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        raise Problem(
            tr("There is no time zone {name}. Write it like Europe/Berlin or Asia/Shanghai.", name=name)
        ) from None
