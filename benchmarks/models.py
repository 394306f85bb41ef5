"""How well a model does Deskhand's work: tool calls, and everyday requests through the real daemon.

    python -m benchmarks.models [calls|requests] [--model NAME [--key]] [--builtin ENTRY] [--tuning]

Without --model it is the built-in one. NAME is a model in your settings, which is charged for these calls.
"""

import argparse
import asyncio
from getpass import getpass

from app.base import web
from app.base.paths import Paths
from app.base.sections.models import ModelSettings
from app.base.settings import Settings, SettingsFile
from app.models.adapters import ADAPTERS
from app.models.builtin.model import Builtin
from app.models.profile import Profile
from app.models.provider import Findings, Provider
from benchmarks import everyday, toolcalls


async def calls(settings: Settings, own: ModelSettings | None, key: str | None, halves: tuple[str, ...]) -> None:
    if own:
        profile = Profile.of("tried", own)
        async with web.client(60) as http:
            await toolcalls.score(Provider(ADAPTERS[profile.settings.api](http, profile, key), Findings()), halves)
        return
    builtin = Builtin(Paths.find().models, lambda: settings)
    try:
        await toolcalls.score(builtin, halves)
    finally:
        await builtin.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["calls", "requests"])
    parser.add_argument("--model")
    parser.add_argument("--key", action="store_true", help="ask for its key")
    parser.add_argument("--builtin", help="a name from the catalogue")
    parser.add_argument("--tuning", action="store_true", help="only the cases that tuning may look at")
    options = parser.parse_args()
    own = SettingsFile(Paths.find().settings).read().models[options.model] if options.model else None
    key = getpass("Key: ") if options.key else None
    settings = Settings(builtin={"model": options.builtin}, models={"tried": own} if own else {})
    if options.part != "requests":
        asyncio.run(calls(settings, own, key, ("even",) if options.tuning else ("even", "odd")))
    if options.part != "calls":
        everyday.score(settings, key, everyday.TUNING if options.tuning else everyday.HELD_OUT)


if __name__ == "__main__":
    main()
