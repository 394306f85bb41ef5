"""The `[meetings]` section."""

from ipaddress import ip_address
from typing import Annotated

from pydantic import AfterValidator, Field

from app.base.language import tr
from app.base.sections import Section
from app.base.sections.destinations import Rule, TaskMapping


def host_and_port(address: str) -> tuple[str, int]:
    host, _, port = address.rpartition(":")
    try:
        if 0 <= int(port) < 2**16:
            return str(ip_address(host.strip("[]").replace("localhost", "") or "127.0.0.1")), int(port)
    except ValueError:
        pass
    raise ValueError(tr("write an IP address of this computer and a port, such as 127.0.0.1:8765"))


def _listening(address: str) -> str:
    host, port = host_and_port(address)
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


class MeetingSettings(Section):
    poll: bool = False
    """Whether Tencent Meeting is asked for the person's meetings that have ended."""
    poll_seconds: Annotated[float, Field(gt=0)] = 300
    """Between two looks, and at most between two tries for a transcript."""
    transcript_minutes: Annotated[float, Field(ge=0)] = 240
    """For how long after a meeting its transcript is waited for."""
    rejoin_minutes: Annotated[float, Field(ge=0)] = 5
    """For how long a meeting that emptied before its planned end may yet go on."""
    webhook: bool = False
    webhook_address: Annotated[str, AfterValidator(_listening)] = "127.0.0.1:8765"
    userid: str = ""
    """The person's at Tencent Meeting. An administrator needs it, whom the service shows everybody's meetings."""
    tasks: dict[Annotated[str, Field(pattern=r"^[\w-]+$")], TaskMapping] = {}
    """Places for tasks besides WeCom's to-dos."""
    rules: tuple[Rule, ...] = ()
