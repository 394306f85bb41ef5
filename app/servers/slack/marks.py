"""A post's key, which readers do not see. Slack has no idempotency key, so this is how a post is known again."""

import hashlib
import re
from typing import Any

EVENT = "deskhand_post"
SECTION = re.compile(r".{1,1499}(?:\n|\Z)|.{1,1499}(?:\s|\Z)|.{1,1499}", re.DOTALL)
"""A block holds 3,000 characters, and an emoji may count as two."""


def metadata(key: str) -> dict[str, Any]:
    return {"event_type": EVENT, "event_payload": {"key": key}}


def blocks(key: str, text: str) -> list[dict[str, Any]]:
    """For where Slack refuses metadata: the same text, in blocks whose ids stand for the key."""
    return [
        {"type": "section", "block_id": _block_id(key, at), "expand": True, "text": {"type": "mrkdwn", "text": part}}
        for at, part in enumerate(SECTION.findall(text))
    ]


def has(message: dict[str, Any], key: str) -> bool:
    in_blocks = any(each.get("block_id") == _block_id(key, 0) for each in message.get("blocks") or ())
    return in_blocks or metadata(key).items() <= (message.get("metadata") or {}).items()


def _block_id(key: str, at: int) -> str:
    return f"{EVENT}-{hashlib.sha256(key.encode()).hexdigest()[:32]}-{at}"
