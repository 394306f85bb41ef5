"""What allowed a call, in words. The audit log holds it in English, whatever the language was at the time."""

from app.base.language import tr, tr_later
from app.base.phrases import in_a_row

PLAIN = (
    tr_later("own command"),
    tr_later("own conversation"),
    tr_later("approved once"),
    tr_later("approved for this task"),
    tr_later("approved for this schedule"),
    tr_later("approved always"),
    tr_later("attachment"),
    tr_later("granted folder"),
    tr_later("synced folder"),
    tr_later("Deskhand's own folder"),
    tr_later("connected account"),
    tr_later("duplicate"),
    tr_later("trial run"),
    tr_later("the person's own words"),
    tr_later("its own unsaved work"),
    tr_later("link from an approved search"),
    tr_later("it changes nothing"),
    tr_later("the agent's own item"),
)
NAMING = (
    tr_later("approved for the agent {name}"),
    tr_later("granted to the agent {name}"),
    tr_later("belongs to {name}"),
    tr_later("reaction in Slack by {name}"),
)


def approval_words(source: str) -> str:
    """Those of recipes are marked where they are given."""
    return in_a_row(map(_one, source.split(", "))) if source else ""


def _one(source: str) -> str:
    for words in NAMING:
        if source.startswith(opening := words.removesuffix("{name}")):
            return tr(words, name=source.removeprefix(opening))
    return tr(source) if source else ""
