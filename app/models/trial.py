"""Trying a model before it is saved, and finding out what its preset does not know."""

from contextlib import suppress

from app.base.language import tr
from app.base.problem import Problem
from app.base.sections.models import PROVIDERS
from app.models.model import Prompt
from app.models.provider import Provider, takes_tools
from app.models.spending import Payer, Spending
from app.protocol.messages import Message, Picture, Usage

COLOUR = "What colour is this picture? Answer in one English word."


async def try_out(provider: Provider, spending: Spending, payer: Payer) -> dict[str, bool]:
    """Gives the settings that turn out to be other than assumed."""
    profile, found = provider.profile, {}

    async def ask(prompt: Prompt) -> Message:
        with spending.call(payer, profile, tr("a test"), Usage()) as bill:
            bill.usage = None
            reply = await provider.adapter.reply(prompt, lambda _: None, lambda *_: None)
            bill.usage, bill.estimated = reply.usage or Usage(), not reply.usage
        return reply

    await ask(Prompt([Message(role="user", text="Say OK.")]))
    if not (profile.hosted and profile.settings.tools):
        found["tools"] = await takes_tools(ask)
    if not profile.says("vision"):
        picture = Picture(data=(PROVIDERS / "purple.png").read_bytes())
        with suppress(Problem):
            seen = (await ask(Prompt([Message(role="user", text=COLOUR, pictures=[picture])]))).text.lower()
            found["vision"] = "purple" in seen or "violet" in seen
    return {name: value for name, value in found.items() if value != getattr(profile.settings, name)}
