"""The words that argparse itself says."""

import argparse

from app.base.language import tr, tr_later

WORDS = (
    tr_later("usage: "),
    tr_later("options"),
    tr_later("positional arguments"),
    tr_later("show this help message and exit"),
    tr_later("%(prog)s: error: %(message)s\n"),
    tr_later("argument %(argument_name)s: %(message)s"),
    tr_later("ambiguous option: %(option)s could match %(matches)s"),
    tr_later("expected one argument"),
    tr_later("expected at least one argument"),
    tr_later("expected at most one argument"),
    tr_later("expected %s arguments"),
    tr_later("ignored explicit argument %r"),
    tr_later("invalid %(type)s value: %(value)r"),
    tr_later("invalid choice: %(value)r (choose from %(choices)s)"),
    tr_later("not allowed with argument %s"),
    tr_later("one of the arguments %s is required"),
    tr_later("the following arguments are required: %s"),
    tr_later("unrecognized arguments: %s"),
)


def translate_argparse() -> None:
    """It would look for a catalogue of Python's own, which no system has."""
    vars(argparse).update(_=_said, ngettext=lambda one, many, count: _said(one if count == 1 else many))


def _said(text: str) -> str:
    return tr(text) if text in WORDS else text
