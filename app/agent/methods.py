"""The agent's socket methods. Each is found by the type of its request."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from app.agent.calls import Calls
from app.agent.intake import Intake
from app.agent.journal import UNFINISHED, Kind, Publish
from app.agent.sharing import refuse_to_mark
from app.agent.steps import Steps
from app.base.language import tr
from app.base.problem import Problem
from app.base.settings import AUTO
from app.protocol import audit, conversations, grants, tasks
from app.protocol.events import Changed
from app.protocol.tasks import Effect, Task


@dataclass(frozen=True)
class AgentMethods:
    intake: Intake
    calls: Calls
    history: Steps
    modes: Mapping[str, Kind[conversations.Submission]]
    publish: Publish

    async def ask(self, request: conversations.Ask) -> Task:
        if not request.text.strip():
            raise Problem(tr("Write what you want to ask."))
        return await self.intake.submit(self.modes[request.mode], request, request.text)

    async def retry(self, request: conversations.Retry) -> Task:
        task = self.intake.journal.get(request.id)
        return self.intake.journal.replaced(task.id, await self._again(task, request))

    async def _again(self, task: Task, request: conversations.Retry) -> Task:
        if (kind := self.intake.runner.kind(task.kind)) and kind.again and task.state in tasks.ENDED:
            return await kind.again(task, AUTO if request.stronger else request.model)
        if task.kind not in self.modes or task.state not in tasks.ENDED:
            raise Problem(tr("Only a request of yours that has ended can be tried again."))
        again = conversations.Submission.model_validate_json(self.intake.journal.input(task.id))
        again.conversation, again.stronger = task.conversation, request.stronger
        again.model = AUTO if request.stronger else request.model
        return await self.intake.submit(self.modes[task.kind], again, task.title)

    async def keep_local(self, request: conversations.KeepLocal) -> None:
        with self.calls.own_command("keep_local", Effect.CONFIGURE, conversation=request.id):
            self.intake.gate.places.keep_here(self.intake.conversations.get(request.id).id)
        self.publish(Changed(what="tasks"))

    async def list_conversations(self, request: conversations.ListConversations) -> list[conversations.Conversation]:
        return self.intake.conversations.search(request.search, request.limit)

    async def transcript(self, request: conversations.GetTranscript) -> conversations.Transcript:
        journal = self.intake.journal
        own = journal.select("conversation = ?", request.id)[::-1]
        last = next((task.id for task in reversed(own) if not task.parent), None)
        return conversations.Transcript(
            model=last and json.loads(journal.input(last)).get("model"),
            conversation=self.intake.conversations.get(request.id),
            entries=self.intake.conversations.entries(request.id),
            tasks=own,
        )

    async def rename(self, request: conversations.RenameConversation) -> None:
        self.intake.conversations.rename(request.id, request.title)

    async def delete(self, request: conversations.DeleteConversation) -> None:
        with self.calls.own_command("delete_conversation", Effect.WRITE, conversation=request.id):
            while unfinished := self.intake.journal.select(f"conversation = ? AND {UNFINISHED}", request.id):
                await self.intake.runner.cancel(unfinished[0].id)
            self.intake.conversations.delete(request.id)

    async def list_tasks(self, request: tasks.ListTasks) -> list[Task]:
        conditions = ["TRUE", *[UNFINISHED] * request.unfinished, *["root = id"] * (not request.children)]
        conditions += [f"kind != '{kind}'" for kind in tasks.BACKGROUND if not request.background]
        schedule = [request.schedule] if request.schedule else []
        conditions += ["schedule = ?"] * len(schedule)
        return self.intake.journal.select(" AND ".join(conditions), *schedule, limit=request.limit)

    async def get_task(self, request: tasks.GetTask) -> Task:
        return self.intake.journal.get(request.id)

    async def steps(self, request: tasks.ListSteps) -> list[tasks.Step]:
        return self.history.of(request.id)

    async def cancel(self, request: tasks.CancelTask) -> Task:
        return await self.intake.runner.cancel(request.id)

    async def tell(self, request: tasks.AddMessage) -> Task:
        return self.intake.tell(request.id, request.text)

    async def questions(self, request: tasks.ListQuestions) -> list[tasks.Question]:
        return self.intake.journal.questions()

    async def answer(self, request: tasks.AnswerQuestion) -> Task:
        task = self.intake.answer(request.id, request.answer)
        self.publish(Changed(what="grants"))
        return task

    async def tools(self, request: tasks.ListTools) -> list[tasks.Tool]:
        found = await self.intake.gate.tools.listed()
        return [tasks.Tool(name=tool.name, effect=tool.effect, description=tool.description) for tool in found]

    async def list_grants(self, request: grants.ListGrants) -> list[grants.Grant]:
        return self.intake.grants.listed()

    async def grant(self, request: grants.GrantFolder) -> grants.Grant:
        with self.calls.own_command("grant_folder", Effect.CONFIGURE, path=request.path):
            target = str(self.intake.folder(request.path))
            grant = self.intake.grants.add(grants.Grant(allows=grants.FOLDER, target=target, source="granted folder"))
        self.publish(Changed(what="grants"))
        return grant

    async def revoke(self, request: grants.RevokeGrant) -> None:
        grant = self.intake.grants.get(request.id)
        with self.calls.own_command("revoke_grant", Effect.CONFIGURE, allows=grant.allows, target=grant.target):
            self.intake.grants.revoke(grant.id)
        self.publish(Changed(what="grants"))

    async def list_local(self, request: grants.ListLocal) -> list[grants.LocalPlace]:
        return self.intake.gate.places.listed(self.intake.journal.owner())

    async def mark_local(self, request: grants.MarkLocal) -> None:
        places, owner = self.intake.gate.places, self.intake.journal.owner()
        with self.calls.own_command("mark_local", Effect.CONFIGURE, **dict(request)):
            if request.local:
                folder = self.intake.folder(request.path)
                refuse_to_mark(folder, self.intake.gate.sites().synced())
                places.mark(owner, folder)
            else:
                places.release(owner, self.intake.guard.resolve(request.path))
        self.publish(Changed(what="grants"))
        self.publish(Changed(what="tasks"))

    async def list_audit(self, request: audit.ListAudit) -> list[audit.ListedRecord]:
        journal = self.intake.journal
        records = await self.calls.audit.latest(journal.owner(), request.limit, request.filter)
        ids = {record.task for record in records if record.task}
        titles = {task.id: task.title for id in ids for task in journal.select("id = ?", id)}
        return [audit.ListedRecord(**dict(record), request=titles.get(record.task or "")) for record in records]

    async def export_audit(self, request: audit.ExportAudit) -> int:
        with self.calls.own_command("export_audit", Effect.WRITE, path=request.path):
            path = self.intake.guard.resolve(request.path)
            return await self.calls.audit.export(self.intake.journal.owner(), request.filter, path)

    async def verify_audit(self, request: audit.VerifyAudit) -> audit.Verdict:
        return await self.calls.audit.verify()
