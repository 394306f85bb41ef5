"""A mistake in the settings or the policy, in words."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from app.base.language import tr
from app.base.sections import SECRET_NAME


def describe(error: ValidationError) -> str:
    return "; ".join(_describe(mistake) for mistake in error.errors())


def _describe(mistake: Mapping[str, Any]) -> str:
    """Names the key but never its value, which may be a secret put in the wrong place."""
    key = ".".join(str(part) for part in mistake["loc"])
    if mistake["type"] == "value_error":
        return ": ".join(filter(None, [key, str(mistake["ctx"]["error"])]))
    if mistake["type"] == "extra_forbidden":
        if SECRET_NAME.search(key):
            how = "connector token" if key.startswith("connectors.") else "model key"
            advice = (
                tr("register Deskhand as a public client")
                if key.startswith("login.")
                else tr("run `deskhand {how} NAME`", how=how)
            )
            return tr("{key}: secrets never go in this file; remove it and {advice}", key=key, advice=advice)
        return tr("{key}: there is no such setting", key=key)
    if key.endswith("base_url") and mistake["type"] == "string_pattern_mismatch":
        return tr("{key}: write an address such as https://example.com/v1, with no password in it", key=key)
    if key.startswith("budgets.") and key.endswith(".[key]"):
        return tr("{key}: name a budget by its currency, such as [budgets.USD]", key=key.removesuffix(".[key]"))
    if key.endswith(".[key]"):
        return tr("{key}: a name may hold only letters, digits, dots and dashes", key=key.removesuffix(".[key]"))
    return f"{key}: {mistake['msg']}"
