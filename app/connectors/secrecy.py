"""Telling secrets from plain values. What is neither clearly is kept as a secret, but not masked as one."""

import re
from itertools import pairwise

from app.agent.masking import holds_secret

CREDENTIAL_NAME = re.compile(
    r"(?i)key|token|secret|pass|pw|auth|cred|cookie|session|sig|private|hook|dsn|(?:^|_)pat$|^ak$"
)
CREDENTIAL_OPTION = re.compile(r"(?i)(?:key|token|secret|pass(?:word|wd)?|pwd|-pat)$")
FEW_WORDS = re.compile(r"(?:[a-z]{1,10}|\d{1,4})(?:[-_., ](?:[a-z]{1,10}|\d{1,4})){0,3}|[\w.+-]+@[\w.-]+")
PATH_START = re.compile(r"(?:~|\.{1,2}|[A-Za-z]:|https?://[\w.:-]+)?(?:[/\\]|$)")
LONGEST_PLAIN = 1000
SHORTEST_RANDOM = 16


def is_plain(name: str, value: str) -> bool:
    """Short values, a few words, mail addresses, paths and bare addresses, under a name that is no credential's."""
    if has_credentials_name(name) or len(value) > LONGEST_PLAIN or "${" in value:
        return False
    return len(value) < 8 or bool(FEW_WORDS.fullmatch(value)) or (_is_path(value) and not is_random(value))


def is_credential(name: str, value: str) -> bool:
    return has_credentials_name(name) or is_random(value) or holds_secret(value)


def has_credentials_name(name: str) -> bool:
    return bool(CREDENTIAL_NAME.search(name.lstrip("?")))


def is_random(value: str) -> bool:
    runs = re.findall(rf"[A-Za-z0-9]{{{SHORTEST_RANDOM},}}", value)
    return any(len(re.findall(r"\d+", run)) > 1 and not run.isdigit() for run in runs)


def in_arguments(words: list[str]) -> bool:
    for before, word in pairwise(words):
        option, value = word.split("=", 1) if re.match(r"[\w.-]+=", word) else (before * before.startswith("-"), word)
        if value.startswith("-") or (_is_path(value) and "://" not in value):
            continue
        names_something = re.search(r"(?i)(?:id|ref)$", option) or re.search(r"sha256:|[@#]\w+$", value)
        if CREDENTIAL_OPTION.search(option) or holds_secret(value) or (is_random(value) and not names_something):
            return True
    return False


def _is_path(value: str) -> bool:
    return bool(PATH_START.match(value)) and not re.search(r"[?@=+]", value)
