"""Putting directives where an agent reads them: into its entry file, the only one that Paperclip hands to a run."""

import json
import re

from app.base.language import tr
from app.base.problem import Problem
from app.trackers.paperclip.company import Company
from app.trackers.paperclip.markdown import defused
from app.trackers.paperclip.rows import Adapter, Agent, Bundle, File, Row

CALLED = "http"
"""Such an agent is sent no file, but whatever its payload template holds."""
MEMBER = "directives"
HIDDEN = "***REDACTED***"


async def instruct(company: Company, id: str, text: str) -> None:
    if not (agent := (await company.agents()).get(id)):
        raise Problem(tr("That agent is no longer in Paperclip."))
    api, text = company.api, defused(text).replace("<!--", "<! --").strip()
    if agent.adapter_type == CALLED:
        await _into_payload(company, agent, text)
    elif not any(it.reads_bundle for it in await api.get(list[Adapter], "/adapters") if it.type == agent.adapter_type):
        raise Problem(
            tr(
                "Paperclip gives no instructions to agents of the kind {adapter_type}. Copy the directives of "
                "{name} to where it reads its own.",
                adapter_type=agent.adapter_type,
                name=agent.name,
            )
        )
    route = f"/agents/{id}/instructions-bundle"
    bundle, before = await api.get(Bundle, route), ""
    if any(each.path == bundle.entry_file for each in bundle.files):
        before = (await api.get(File, f"{route}/file", path=bundle.entry_file)).content
    if (after := _with_section(before, agent, text)) != before:
        await api.send(Row, "PUT", f"{route}/file", path=bundle.entry_file, content=after)


def _with_section(content: str, agent: Agent, text: str) -> str:
    """Agents can share a file, so each has a section of its own."""
    begin, end = (f"<!-- Deskhand: {word} of the directives of {agent.id} -->" for word in ("beginning", "end"))
    section = f"{begin}\n{text}\n{end}" if text else ""
    # Where somebody has removed an end mark, what follows the beginning may be theirs.
    if found := re.search(f"{begin}(?:(?!{begin}).)*?{end}", content, re.DOTALL):
        return content[: found.start()] + section + content[found.end() :]
    return "\n\n".join(filter(None, [content.rstrip("\n"), section])) + "\n" if section else content


async def _into_payload(company: Company, agent: Agent, text: str) -> None:
    template = dict(agent.adapter_config.get("payloadTemplate") or {})
    if template.pop(MEMBER, "") == text:
        return
    if HIDDEN in json.dumps(template):  # written back, the mask would replace the secret
        raise Problem(
            tr(
                "The payload template of {name} holds a secret, which adding the directives would erase. Move it "
                "to the agent's headers in Paperclip.",
                name=agent.name,
            )
        )
    template |= {MEMBER: text} if text else {}
    await company.api.send(Row, "PATCH", f"/agents/{agent.id}", adapterConfig={"payloadTemplate": template})
