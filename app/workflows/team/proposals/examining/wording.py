"""What the words around a name say about it. Prose has no grammar of paths, so in doubt it is a path."""

import re

OFFICE = re.compile(r"(?i)\.(?:do[ct][xm]?|xls[xmb]?|pptx?|od[tsp]|wps|pdf|rtf|csv|png|jpe?g|eml|msg|zip)$")
"""Files whose names often have spaces."""
LEADS = (
    "a an the this that these those both either neither each every its our your their all also only even and or but "
    "nor so if when while since because although though unless whereas where whether as than then however here there "
    "about according across after against among at before between by for from in inside into like of on per to under "
    "unlike upon with within without is are was does did has should can why file document sheet spreadsheet workbook "
    "deck presentation add align archive bring change check clarify clean compare complete confirm consolidate convert "
    "correct date delete edit export extend fill finalise finalize finish fix format keep link list look make merge "
    "move open proofread read recalculate reconcile refresh remove rename renew repair replace restore review revise "
    "rewrite save see send shorten sign simplify split sync tidy translate update use verify"
)
"""With a capital too, these belong to the sentence and not to the name after them."""
_LEADS = set(LEADS.split())
_BEFORE = re.compile(r"(?:(?<![\w'’])(?P<article>(?i:the|an?|this|its|our)) )?(?P<word>[\w'’&]+)(?: [-–])? $")
_VARIANT = re.compile(
    r"(?:(?<![A-Za-z])(?i:old|new|final|draft|revised|updated|backup|copy of|v\d+) (?:[-–] )?"
    r"|(?:旧|(?<![更重])新|版|年度?|季度|月份?|副本|备份))$"
)
_NAME = (
    r"(?:`(?P<a>[^`\n]+)`|“(?P<b>[^“”\n]+)”|\"(?P<c>[^\"\n]+)\"|《(?P<d>[^《》\n]+)》|(?P<bare>[A-Za-z\d][\w/.-]*\w))"
)
_KIND = r"(?P<kind>(?i:(?:sub)?folder|(?:sub)?directory|file|script))\b"
_CALLED = (
    re.compile(rf"\b{_KIND} (?P<called>named |called )?{_NAME}", re.ASCII),
    re.compile(rf"(?P<called>)(?<![\w/.-]){_NAME} ?(?:{_KIND}|文件夹|目录)", re.ASCII),
    re.compile(rf"(?P<kind>文件夹|目录|文件) ?(?P<called>){_NAME}", re.ASCII),
)
_POINTS = re.compile(r"(?i)(?:\b(?:in|inside|into|see|under|open|from|at) |[`见])$")
_ROUTE_BEFORE = re.compile(r"(?:\b(?:GET|POST|PUT|PATCH|DELETE|HEAD|(?i:route|endpoint|URL|page))|接口|路由) ?[`“\"]?$")
_ROUTE_AFTER = re.compile(r"[`”\"]? ?(?:(?i:route|endpoint|handler|page)|接口|路由)")
NEAR = 40
"""Characters on either side that are looked at."""


def longer_name(text: str, start: int, end: int) -> str:
    """“Old Budget.xlsx” is not “Budget.xlsx”, but “the old Budget.xlsx” is. Empty where the name begins at `start`."""
    left, name = text[max(0, start - NEAR) : start], text[start:end]
    before = _BEFORE.search(left)
    if (variant := _VARIANT.search(left)) and not (before and before["article"] and variant[0].islower()):
        return variant[0] + name
    word = before["word"] if before and OFFICE.search(name) else ""
    capital = word[:1].isupper() and word.casefold() not in _LEADS
    return f"{word} {name}" if capital or re.fullmatch(r"(?:19|20)\d\d", word) else ""


def called_files(text: str) -> list[str]:
    """The names of what the text itself calls a file or a folder."""
    names = []
    for found in (each for pattern in _CALLED for each in pattern.finditer(text)):
        bare, kind = found["bare"], (found["kind"] or "folder").casefold()
        is_folder = not kind.endswith(("file", "script", "文件"))
        if not bare:
            names.append(next(filter(None, found.group(*"abcd"))))
        elif found["called"] or "_" in bare or (is_folder and "/" in bare):
            names.append(bare)
        elif is_folder and bare.istitle():
            # In a sentence's first word, or in a title, a capital says nothing.
            opens = not re.search(r"[a-z,] $|[\u3040-\u9fff] ?$", text[max(0, found.start() - 2) : found.start()])
            names += [bare] * (not opens and (found["kind"] or "folder").islower())
    return names


def is_pointed_at(text: str, start: int, word: str) -> bool:
    """Of a word with a slash: “see reports/summary”, as against “in km/h” and “in PDF/Word”."""
    parts = word.split("/")
    plain = all(len(each) > 3 and not each.isupper() for each in parts)
    return plain and bool(_POINTS.search(text[max(0, start - NEAR) : start]))


def is_called_a_route(text: str, start: int, end: int) -> bool:
    return bool(_ROUTE_BEFORE.search(text[max(0, start - NEAR) : start]) or _ROUTE_AFTER.match(text, end))
