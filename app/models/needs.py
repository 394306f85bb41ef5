"""What a task needs of a model, by rules that cost nothing. Work that they cannot place is of the middle."""

import re
from collections.abc import Sequence

from app.base.cues import any_of
from app.base.language import HAN, tr
from app.base.sections.models import Level, Strength
from app.protocol.conversations import Attachment
from app.protocol.wire import Data

SHORT = 300
"""Characters of a request."""
SHORT_TEXT = 8000
LONG = 4000
MANY_FILES = 5
READ = 600
"""What is wanted stands at the beginning or the end of a request, around any pasted text."""


ASKED = any_of(
    r"think (?:hard|careful|deep)|(?:strongest|stronger|best|better) model|仔细想|认真想|[更最][强好]的?模型"
)
HARD = any_of(
    r"\b(?:analy[sz]|reconcil|forecast|strateg|debug|trade-?offs?\b|root cause|risks\b|inconsisten|contradict|prove\b"
    r"|evaluate|assess|pros and cons|compare\b|legal|liabilit)|分析|对账|预测|战略|策略|风险|评估|对比|矛盾|证明|法律"
)
TRANSLATION, REWORDING = tr("a translation"), tr("rewording")
SIMPLE = {
    tr("a greeting"): any_of(
        r"^\W*(?:hi|hello|hey|good \w+|thanks?(?: you)?|bye|你好|您好|谢谢|早上好|再见)\b[\w ,]{0,20}\W*$"
    ),
    TRANSLATION: any_of(r"\btranslat|\bhow do (?:you|i) say\b|翻译|译成"),
    REWORDING: any_of(
        r"\b(?:re(?:word|phrase|write)|proofread|shorten|spelling|typos?|more (?:polite|formal|friendly))\b"
        r"|润色|改写|错别字"
    ),
    tr("a short question"): any_of(
        r"^(?:what(?:'s| is| does .{1,40} (?:mean|stand for))|who|when|where|define|convert)\b.{0,60}$|^.{0,15}是什么"
    ),
}
FURTHER = any_of(
    r"\b(?:my|our|this|these|then|save|send|file|folder|schedule|every|today|tomorrow)s?\b|\.\w{2,4}\b|我的|我们|文件|然后|保存|发给"
)
"""Signs that tools or earlier turns are needed."""
TOPICS: dict[Strength, re.Pattern[str]] = {
    "code": any_of(r"```|\b(?:python|sql|regex|script|macro|vba|formula|debug)\b|代码|脚本|公式"),
    "analysis": HARD,
    "writing": any_of(r"\b(?:draft|write|letter|speech|announcement)\b|起草|撰写"),
    "chinese": re.compile(HAN * 2),
}


class Need(Data):
    level: Level = "middle"
    reason: str = tr("everyday work")
    sure: bool = False
    topics: list[Strength] = []


def need_of(text: str, attachments: Sequence[Attachment], asked: bool = False) -> Need:
    words = text.strip() if len(text) <= 2 * READ else f"{text[:READ]}\n{text[-READ:]}"
    order = re.split(r"[:：\n]", words, maxsplit=1)[0]
    need = Need(topics=[topic for topic, signs in TOPICS.items() if signs.search(words)])
    files = sum(each.kind != "text" for each in attachments)
    size = len(text) + sum(len(each.text) for each in attachments)
    simple = next((name for name, signs in SIMPLE.items() if signs.search(order)), None)
    wording = simple in (TRANSLATION, REWORDING) and not FURTHER.search(re.sub(r"(?i)\bthis\b", "", order))
    found: tuple[Level, str] | None = None
    if asked or ASKED.search(words):
        found = "strong", tr("you asked for a stronger model")
    elif (
        not files
        and size <= SHORT_TEXT
        and not HARD.search(order)
        and (wording or (simple and size <= SHORT and not FURTHER.search(words)))
    ):
        found = "light", simple or ""
    elif hard := HARD.search(words):
        found = "strong", tr("it calls for judgement (“{hard}…”)", hard=hard[0])
    elif files >= MANY_FILES or len(text) > LONG:
        found = "strong", tr("there is much to take in")
    elif not text.strip() and not files and size <= SHORT_TEXT:
        found = "light", tr("a short summary")
    return need.model_copy(update={"level": found[0], "reason": found[1], "sure": True}) if found else need
