"""What `auto` costs beside always the strongest model, at the presets' list prices.

    python -m benchmarks.routing

Real: the daemon, its rules, its steps up, its prompts and its accounts. Simulated: the models. A stand-in counts four
characters as a token, writes answers of a set length and makes set calls. It makes a broken call where the task is
above its level. Each task and the level that it needs are model-labelled. No cache and no thinking is counted.
"""

import json
import tempfile
from collections import Counter
from pathlib import Path

import tomlkit

from app.models.profile import LEVELS, presets
from app.protocol.models import GetSpending
from tests.support.installation import Installation
from tests.support.model import Reply, ScriptedModel, call

LADDERS = {
    "anthropic": ["claude-haiku-5-5", "claude-sonnet-5-6", "claude-fable-5-2"],
    "openai": ["gpt-6-luna", "gpt-6.2-sol", "gpt-6.2-astra"],
}
TASKS = [  # the request, the level that it needs, the files that it reads, the tokens of its answer
    ("Good morning", "light", 0, 20),
    ("Translate into Spanish: The delivery is two days late.", "light", 0, 30),
    ("Make this more polite: I need the figures now.", "light", 0, 40),
    ("What does EBITDA stand for?", "light", 0, 80),
    ("把这句话翻译成英文：发票已经寄出。", "light", 0, 30),
    ("Give me three names for a team outing", "light", 0, 60),
    ("What is in my notes about the move?", "light", 1, 120),
    ("Draft a reply that declines the offer in offer.txt", "middle", 1, 250),
    ("Summarise report.txt for my manager", "middle", 1, 400),
    ("List the deadlines in these minutes", "middle", 2, 300),
    ("Write an agenda from last week's minutes", "middle", 1, 350),
    ("帮我把会议记录整理成待办事项", "middle", 1, 300),
    ("Which of my files mention the lease?", "middle", 2, 120),
    ("Turn these notes into a one-page announcement", "middle", 1, 500),
    ("Compare the two menus: which has soup?", "middle", 2, 60),
    ("Who is on call?", "middle", 1, 40),
    ("Reconcile the bank statement with the ledger", "strong", 3, 900),
    ("Assess the risks in this contract", "strong", 2, 1100),
    ("Why did the margin fall, going by these three reports?", "strong", 3, 900),
    ("Work out a shift plan that keeps all the rules in rules.txt", "strong", 2, 1000),
]
PAGE = "A line of an ordinary office document, with a figure of 1,250 in it.\n" * 120


def cost(provider: str, wanted: str) -> tuple[float, Counter[str], int]:
    names, server, task = LADDERS[provider], ScriptedModel(), TASKS[0]

    def answer(request: dict) -> Reply:
        _, level, files, tokens = task
        read = sum("ordinary office" in each["content"] for each in request["messages"])
        if names.index(request["model"]) < LEVELS.index(level):
            reply = Reply(calls=[("read_file", "{broken")])
        else:
            reply = call("read_file", path=f"{read}.txt") if read < files else Reply("Done.")
        reply.usage = len(json.dumps(request, ensure_ascii=False)) // 4, 30 if reply.calls else tokens
        return reply

    server.otherwise = answer
    models = {it: presets()[provider].models[it] | {"model": it, "base_url": server.url, "quirks": {}} for it in names}
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as deskhand:
        deskhand.configure(tomlkit.dumps({"models": models}))
        for number in range(3):
            deskhand.file(f"{number}.txt", PAGE)
        ended, stepped = Counter[str](), 0
        for task in TASKS:
            done = deskhand.ask(task[0], model=wanted, folder=str(deskhand.files))
            assert done.state == "done", done
            spent = deskhand.call(GetSpending(task=done.id))
            ended[spent[-1].model] += 1
            stepped += len(spent) > 1
        [total] = deskhand.call(GetSpending(by="person"))
    server.close()
    return total.cost, ended, stepped


if __name__ == "__main__":
    for provider, names in LADDERS.items():
        (auto, ended, stepped), (strongest, *_) = cost(provider, "auto"), cost(provider, names[-1])
        print(f"{provider}: auto {auto:.3f} USD, always {names[-1]} {strongest:.3f} USD ({auto / strongest:.0%})")
        print(f"  answered by {dict(ended)}; {stepped} stepped up")
