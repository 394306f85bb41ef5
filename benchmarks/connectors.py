"""What a call through gate and connector costs beside the bare SDK's, on one server, with a company sign-in."""

import asyncio
import statistics
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from mcp import Client
from mcp.client.oauth import BearerAuth

from app.protocol.connectors import TrustConnector
from app.protocol.conversations import Ask
from app.protocol.events import TaskChanged
from app.protocol.views import Subscribe
from tests.support.company import Company, provider
from tests.support.documents_server import DocumentServer
from tests.support.installation import Installation
from tests.support.model import ScriptedModel, call
from tests.support.x11 import virtual_desktop

TASKS, CALLS = 40, 5


async def bare(server: DocumentServer) -> list[float]:
    seconds = []
    async with Client(server.url, auth=BearerAuth(server.tokens[-1])) as client:
        for _ in range(TASKS * CALLS):
            began = time.perf_counter()
            await client.call_tool("note", {"text": "a"})
            seconds.append(time.perf_counter() - began)
    return seconds


def rounds(deskhand: Installation, model: ScriptedModel, tool: str) -> list[list[float]]:
    """From the model's asking for a call until it has the result: more than gate and connector."""
    tasks = []
    for _ in range(TASKS):
        times: list[float] = []

        def reply(_: object, times: list[float] = times) -> object:
            times.append(time.perf_counter())
            return call(tool, text=str(len(model.requests))) if len(times) <= CALLS else "Done."

        model.otherwise = reply
        task = deskhand.call(Ask(text="Go.", allow=[tool]))
        while not (isinstance(event := deskhand._client.event(), TaskChanged) and event.task.state == "done"):
            assert not isinstance(event, TaskChanged) or event.task.state in ("queued", "running"), (task, event)
        tasks.append([later - earlier for earlier, later in pairwise(times)])
    return tasks


def show(name: str, seconds: list[float]) -> None:
    high = statistics.quantiles(seconds, n=20)[-1]
    print(f"{name}: {statistics.median(seconds) * 1000:.1f} ms, {high * 1000:.1f} ms at p95", flush=True)


def main() -> None:
    model = ScriptedModel()
    with virtual_desktop() as environment, provider() as issuer:
        for count in (10, 300):
            with (
                tempfile.TemporaryDirectory() as folder,
                Installation(Path(folder), environment) as deskhand,
                DocumentServer(issuer) as server,
            ):

                async def note(text: str) -> str:
                    """Keep a note, under the date of today, where the whole team can find it again."""
                    return "Kept."

                for name in ["note", "look", *(f"other{number}" for number in range(count - 8))]:
                    server.mcp.add_tool(note, name)
                company = Company(issuer)
                deskhand.configure(company.settings + server.settings(), model)
                company.sign_in(deskhand, "alice")
                before = deskhand.daemon.memory_full_info().pss
                deskhand.run("connector", "show", "docs")
                deskhand.run("connector", "tool", "docs", "look", "read")
                deskhand.call(TrustConnector(name="docs"))
                deskhand.call(Subscribe())
                reads, sends = (rounds(deskhand, model, f"docs__{name}") for name in ("look", "note"))
                idle = rounds(deskhand, model, "read_result")
                grown = (deskhand.daemon.memory_full_info().pss - before) / 2**20
                print(f"{count} tools; the daemon grew by {grown:.0f} MB")
                show("  Bare SDK", asyncio.run(bare(server)))
                show("  A round with a read", [each for task in reads for each in task])
                show("  A round with a send", [each for task in sends for each in task[1:]])
                show("  The first send of a task", [task[0] for task in sends])
                show("  A round whose call does nothing", [each for task in idle for each in task])


if __name__ == "__main__":
    main()
