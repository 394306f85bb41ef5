"""What this desktop lacks, and the fix. Each room checks its own part."""

import asyncio

from app.base.language import tr, tr_later
from app.base.settings import Settings
from app.connectors import own as servers
from app.identity.secrets import keyring_finding
from app.protocol.health import Finding
from app.protocol.policy import PolicyView
from app.systools.sandbox import Sandbox


async def findings(
    settings: Settings, policy: PolicyView, problem: str | None, hotkey_problems: dict[str, str] | None
) -> list[Finding]:
    """A running tray holds the hotkeys, so then its word counts and they are not tried here."""
    from app.desktop import health as desktop
    from app.documents import health as documents
    from app.projects import health as projects

    keys = dict(settings.hotkeys)
    on_desktop, sound, keyring, ocr, sandbox, git = await asyncio.gather(
        asyncio.to_thread(desktop.findings, keys if hotkey_problems is None else None),
        asyncio.to_thread(desktop.sound_findings),
        keyring_finding(),
        asyncio.to_thread(documents.findings, settings),
        Sandbox().finding(),
        asyncio.to_thread(projects.finding),
    )
    hotkeys = [
        Finding(
            topic=tr_later("hotkey"),
            ok=not why,
            detail=(tr("{keys} ({name}) does not work.") if why else tr("{keys} ({name}) works.")).format(
                keys=keys.get(name), name=name
            ),
            fix=why,
        )
        for name, why in (hotkey_problems or {}).items()
    ]
    problem = None if policy.problem else problem
    holds = policy.problem or tr("Your company's policy is {path}.", path=policy.path)
    company = [Finding(topic=tr_later("company policy"), ok=not policy.problem, detail=holds)] * bool(policy.path)
    own = Finding(topic=tr_later("data and settings"), ok=not problem, detail=problem or tr("Both are in order."))
    return [
        own,
        *company,
        *on_desktop,
        *hotkeys,
        *sound,
        keyring,
        *ocr,
        sandbox,
        git,
        *await servers.findings(settings),
    ]
