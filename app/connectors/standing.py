"""What one of Deskhand's own servers says of itself, for the person who sets it up."""

import json
from typing import Any

from app.agent.tools import CutOff
from app.base.deadline import awake
from app.base.language import tr
from app.base.problem import Problem
from app.base.shipped import in_words
from app.connectors.connector import Connector
from app.connectors.own import group_slot
from app.connectors.replies import text_of

SECONDS = 30
SIGN_IN = {"ready": "done", "signed out": "needed", "missing": "no program"}


async def ask_standing(connector: Connector) -> None:
    """A token that the service refuses shows here, and not only after the next meeting."""
    if not (preset := connector.server.own):
        return
    connector.standing = {}
    try:
        async with awake(SECONDS):
            reply = await connector.use(lambda it: it.ask(preset.standing))
        connector.standing = json.loads(connector.keys.hide(text_of(reply, connector.server)))
    except Problem as problem:
        connector.note(problem)
    except (CutOff, TimeoutError):
        connector.note(Problem(tr("{title} does not answer. Try again later.", title=in_words(preset.title))))
    else:
        connector.note(None)


def shown_of(connector: Connector) -> dict[str, Any]:
    """These fields of the protocol's `Connector`."""
    server, vault = connector.server, connector.around.session.vault
    if not (preset := server.own):
        return {}
    groups = [each for each in connector.catalogue.groups if vault.has(server.group, group_slot(server, each))]
    return {
        "title": in_words(preset.title),
        "standing": connector.standing.get("about", ""),
        "sign_in": SIGN_IN.get(connector.standing.get("todos", ""), ""),
        "groups": groups if preset.groups else None,
    }
