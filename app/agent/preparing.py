"""The gate's first step: what a call would really do, where its task works."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from app.agent.calls import Call, Prepared
from app.agent.grants import Grants
from app.agent.guard import Guard, Refused
from app.agent.places import Places, reaches
from app.agent.rulebook import Rulebook
from app.agent.run import Run
from app.agent.sharing import judged
from app.agent.sites import Sites
from app.agent.toolbox import Toolbox
from app.agent.tools import Misfit, Scope, WrongTool
from app.base.deadline import awake
from app.base.problem import Problem
from app.protocol.tasks import Effect


@dataclass(frozen=True)
class Preparing:
    tools: Toolbox
    grants: Grants
    guard: Guard
    places: Places
    sites: Callable[[], Sites]
    output: Path
    seconds: Callable[[], float]
    rules: Rulebook

    async def prepare(self, run: Run, call: Call) -> Prepared:
        """Where it meets pointers, their files are fetched and it is prepared again, so no tool has to know them."""
        self.rules.check_tool(call.tool)
        scope = self.scope(run, call)
        try:
            prepared = await self._prepare(scope, call)
        except (Refused, WrongTool):
            raise
        except Problem:
            if not await scope.site.fetch(run, [each for each in scope.named if scope.site.unfetched(each)]):
                raise
            scope = self.scope(run, call)
            prepared = await self._prepare(scope, call)
        if await scope.site.supply(run, prepared):
            prepared = await self._prepare(self.scope(run, call), call)
        synced = self.sites().synced()
        if synced or scope.site.folder:
            return await asyncio.to_thread(judged, prepared, synced, scope.site.folder)
        return prepared

    def scope(self, run: Run, call: Call) -> Scope:
        local, sites = run.marks.local_only, self.sites()
        site, unseen = sites.of(run), None if local else self.places.unseen()
        guard = self.guard.now(unseen, sites.root(), site.folder)
        forbidden = guard.off_limits().holds
        grants = [it for it in self.grants.covering(run) if not (it.standing and it.target and forbidden(it.target))]
        return Scope(run, call.step, guard, grants, self.output, call.room, local, site, call.id is None)

    async def _prepare(self, scope: Scope, call: Call) -> Prepared:
        async with awake(self.seconds()):
            tool = await self.tools.get(scope.run, call.tool)
            if call.parsed is None:
                raise Problem("The arguments are not a valid JSON object.")
            try:
                arguments = tool.validate(call.parsed)
            except Problem as problem:
                raise Misfit(str(problem)) from None
            action = await tool.prepare(scope, **arguments)
            self.rules.check_targets([*action.targets, *action.touches], scope.guard.off_limits())
            effect = Effect.READ if call.cover and call.cover.only_reads else action.effect or tool.effect
            prepared = Prepared(call, effect, action, tool.version)
            if scope.guard.unseen and reaches(prepared, scope.guard.unseen):
                action = await tool.prepare(replace(scope, guard=scope.guard.seeing(), local_only=True), **arguments)
                return replace(prepared, action=action, local_only=True)
            return prepared
