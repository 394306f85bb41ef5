"""Finds the JSON in a model's reply. Not every model keeps to a shape: some think aloud, or add a fence."""

import json
import re
from contextlib import suppress
from typing import Any


def object_in(reply: str, member: str) -> dict[str, Any]:
    """The last that begins with this member."""
    for start in [*re.finditer(rf'\{{\s*"{member}"', reply)][-1:]:
        with suppress(ValueError, RecursionError):
            return dict(json.JSONDecoder(strict=False).raw_decode(reply, start.start())[0])
    return {}
