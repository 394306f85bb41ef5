"""The forges that a sign-in names. Each gets a token that no other server takes."""

from app.base.settings import Settings
from app.identity.audience import EVERYTHING_CONSENTED, Audience


def addresses(settings: Settings) -> list[str]:
    if not (named := [*settings.projects.forges, *filter(None, [settings.memory.forge])]):
        return []
    from app.forge.client.address import normal

    return list(dict.fromkeys(map(normal, named)))


def audience(address: str, settings: Settings) -> Audience:
    by_scope = settings.login and settings.login.tokens == "scope"
    return Audience(address, address, (address + EVERYTHING_CONSENTED,) if by_scope else ())


def audiences(settings: Settings) -> list[Audience]:
    """The company's server for counts and budgets is a forge too."""
    named = addresses(settings)
    if reporting := settings.policy.reporting:
        from app.forge.client.address import normal

        named.append(normal(reporting.server))
    return [audience(address, settings) for address in dict.fromkeys(named)]
