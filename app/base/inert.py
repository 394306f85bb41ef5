"""Outside text that mentions nobody and disguises no link, and otherwise reads as it did."""

import re

UNSEEN = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")
"""Control characters, and those that hide within a word or turn the text around."""
LINE_END = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")
AUTHORITY = re.compile(r"(?:(?<=:)//+|\bwww\.)[^\s/?#]*", re.IGNORECASE)
"""`https://bank.example@other.example` leads to the second."""
PAUSE = re.compile(r"[,;，；、。]")
"""With a space after it, a mail address that follows a link is no part of the link, and can stay."""
AT = re.compile(
    r"(?P<link>https?://[!#-;=?-~]+)|(?P<mail>(?<=[A-Za-z0-9_])@(?=[A-Za-z0-9-]{1,63}\.[A-Za-z0-9]))|@(?!\s)",
    re.IGNORECASE,
)
EVERYBODY = re.compile(r"@(?=(?:all|here|channel|everyone|group)?(?![a-z0-9]))", re.IGNORECASE)
ENTITY = re.compile(r"&(?=#[0-9x]|(?:lt|commat);)", re.IGNORECASE)
"""Where HTML is read, `&#64;all` is `@all`."""
TAG = re.compile(r"<(?=\s*[@＠!#/]|[A-Za-z])")
LABEL_END = re.compile(r"\](?=[(:])")
WIKI = re.compile(r"\[(?=~|[^\[\]\n]*\|)")
"""`[~user]` and `[label|url]`."""
FORMULA = re.compile(r"""(^|[;\t\n\r])(?=[ "]*[-=+@＝＋－＠])""")


def inert(text: str) -> str:
    """Mail addresses and bare links stay as they are. Any other @ before a word becomes its full-width twin."""
    text = UNSEEN.sub("", LINE_END.sub("\n", text))
    text = AUTHORITY.sub(lambda found: PAUSE.sub(r"\g<0> ", found[0]) if "@" in found[0] else found[0], text)
    text = AUTHORITY.sub(lambda found: found[0].replace("@", " ＠"), text)
    return LABEL_END.sub("] ", AT.sub(_defused, text)).strip()


def for_slack(text: str) -> str:
    return inert(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def for_wecom(text: str) -> str:
    """It has no way to escape, and knows `<@user>` and `<a href>`."""
    return ENTITY.sub("＆", TAG.sub("＜", inert(text)))


def for_any(text: str) -> str:
    """For a service that may read it as Markdown, HTML or a wiki's markup."""
    return WIKI.sub("［", for_wecom(text))


def for_csv(text: str) -> str:
    """A CSV file has no types, so an apostrophe keeps a cell from being a formula, whatever it is split at."""
    return FORMULA.sub(r"\1'", text)


def _defused(found: re.Match[str]) -> str:
    if found["link"]:
        return EVERYBODY.sub("%40", found[0])
    return "@" if found["mail"] else "＠"
