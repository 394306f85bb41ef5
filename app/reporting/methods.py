"""What a view can ask about the company's server."""

from dataclasses import dataclass

from app.base.language import tr
from app.base.problem import Problem
from app.protocol import reporting as wire
from app.reporting.door import Door


@dataclass(frozen=True)
class ReportingMethods:
    door: Door

    async def disclose(self, request: wire.Disclose) -> wire.Disclosure:
        if room := await self.door.room():
            return room.disclose(self.door.problem)
        server = self.door.server()
        return wire.Disclosure(server=server, problem=tr("Nothing is sent while nobody is signed in.") * bool(server))

    async def send(self, request: wire.ReportNow) -> wire.Disclosure:
        await self.door.send_now()
        return await self.disclose(wire.Disclose())

    async def report(self, request: wire.GetCompanyReport) -> wire.CompanyReport:
        if room := await self.door.room():
            return await room.report(request.since, request.until)
        if self.door.server():
            raise Problem(tr("Sign in to see the company's report: in the window, or with `deskhand login`."))
        raise Problem(tr("There is no company report, since no policy has this computer report to a server."))
