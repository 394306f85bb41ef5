"""Rules that cost nothing: which words of a message are the person's own, and whether they can hold something lasting.

Every request passes here, so this imports nothing of the room.
"""

import re
from dataclasses import dataclass, field

from app.projects.memory.statements import FIRST_PERSON, POLITE, WE, any_of, is_standing, tells

READ = 4000
"""Characters of a message. What people say of themselves stands before the text that they paste."""
TYPED = 600
"""Characters. A longer text may well have been pasted."""

_HANDLE = (
    r"(?:\b(?:translat|summar|re(?:word|phras|writ|ply|spond)|proofread|shorten|polish|improve|correct\b|check|fix\b"
    r"|explain|answer\b|draft|write|wrote|sa(?:ys|id)\b|make this|e?mail|message|letter|text\b|following|übersetz"
    r"|tradu|résum|resum)|翻译|译成|总结|摘要|润色|改写|回复|如下|以下|邮件|写道|说)"
)
_QUOTED = re.compile(r'```.*?(?:```|\Z)|^>[^\n]*|"[^"]{12,}"|[“„«「][^”“»」]{6,}[”“»」]', re.DOTALL | re.MULTILINE)
_MATERIAL = any_of(
    rf"{_HANDLE}[^\n:：.]{{0,80}}?(?P<colon>:(?=\s)|：)",
    r"[:：][ \t]*$",
    r"^(?:(?:from|to|subject|sent|发件人|主题)[:：]|[-_=]{3,}|dear \w|(?:hi|hello) \w+,[ \t]*$)",
)
_ABOUT_A_TEXT = any_of(
    rf"{_HANDLE}.{{0,30}}\b(?:this|that|it|above)\b", r"\b(?:this|above) mean", "上面|以上|这段|这封"
)
_SENTENCE = re.compile(
    r"\S.*?(?:(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St|No))(?<!\bMrs)(?<!\.\w)[.!?]+(?=\s)|[。！？]+|$)", re.MULTILINE
)
_QUESTION = re.compile(r"[?？吗]\W*$|^(?:what|who|where|which|why|how)\b(?! I\b)", re.IGNORECASE)
_REMEMBER = (
    r"(?:remember|memori[sz]e|keep in mind|bear in mind|(?:don['’]?t|do not|never) forget|merke? dir|vergiss nicht"
    r"|souviens-toi|retiens|recuerda|lembre-se|ricorda(?:ti)?|onthoud|zapamti|zapamiętaj|запомни|запамти)"
)
_ASKS = re.compile(
    rf"^{POLITE}(?:{_REMEMBER}(?: please| bitte)?(?: this| the following)?"
    r"(?: for (?:the|this|our) (?:project|team))?(?:[:,]\s*(?:dass |что )?"
    r"| (?:that|dass|que|che|dat|da|że|что|да) | (?=(?:I|my|we|our|to always|to never)\b))"
    r"|(?:记住|记一下|别忘了(?=我))(?:这[个点些])?[：:，, ]*)",
    re.IGNORECASE,
)
_ASKS_AFTER = any_of(
    rf"(?:^|[,;，—-]\s*){POLITE}(?:{_REMEMBER} (?:that|this|it|das)|记住这?[个点]?|覚えて\w*|기억해\w*)"
    r"(?:,? please)?\W*$"
)
_MENTIONS = any_of(rf"\b{_REMEMBER}\b(?! me\b)", r"\b(?:your|to) memory\b|记住|记下|记一下|覚えて|기억해")
_FORGET = re.compile(
    rf"^{POLITE}(?:(?:forget(?! (?:about )?it\b)|stop remembering|vergiss(?! nicht| es)|oublie|olvida|esqueça|dimentica"
    r"|vergeet(?! niet)|zaboravi|zapomnij|забудь|заборави)\b"
    r"|忘[掉记](?!了)|忘了(?=我)|(?:别|不要|不用)再?记[住得着]?)[ ,:：，]*",
    re.IGNORECASE,
)
_OF_A_TASK = any_of(
    r"^(?:about )?(?:the|those|these|this|an?|\w+ing)\b",
    r"^(?:that|my|what I)\b.{0,20}\b(?:message|question|request|just)\b",
    r"^(?:all|everything)\b(?!(?: (?:that )?you\b.*| about .*|\W*)$)|^刚才|^上面",
)
"""What follows "forget" where it calls off a request, and does not mean the memory."""
_INQUIRES = any_of(
    r"\bwhat (?:else |all )?(?:do|did|have) you (?:know|remember|learn\w*)"
    r"(?: about (?:me|us|(?:this|the|our) project)|\W*$)",
    r"\b(?:in|show|list) (?:me )?your memory\b|你.{0,4}(?:知道|记得|记住|了解).{0,4}(?:我|什么|哪些)",
    r"关于我.{0,4}(?:知道|记得|了解)",
    r"was weißt du über mich|que sais-tu (?:de|sur) moi|qué sabes (?:de|sobre) mí|что ты (?:знаешь|помнишь) обо мне",
)
_DECIDES = any_of(
    r"\b(?:decid|decision|décidé|agreed|chose|settled|going with|beschlossen|entschieden|решили)|决定|商定|決め"
)
_TAKES_BACK = any_of(r"\b(?:no longer|any ?more|nicht mehr|ne \w+ plus|ya no|больше не)\b|不再")
_PERSONAL = any_of(
    FIRST_PERSON,
    r"\b(?:private|personal|confidential|between (?:us|you)|off the record|salary|raise|sick|ill\b|illness"
    r"|doctor|therap|pregnan|divorc|allerg|quit(?!e)|resign|fired|interview)\w*",
    r"私下|私人|保密|工资|薪|病|怀孕|离婚|过敏|辞职|离职",
)
_SHARED = any_of(
    WE,
    r"\b(?:team|project|everyone|projekt|projet|proyecto|deadline|launch|budget|decision)\b|团队|项目|大家|截止|上线|预算",
)


@dataclass(frozen=True)
class Said:
    """The person's own words in one message, without what they quote or hand over to be worked on."""

    sentences: list[str] = field(default_factory=list)
    lasting: list[str] = field(default_factory=list)
    """Those that tell something, and so may be worth keeping."""
    to_remember: list[str] = field(default_factory=list)
    to_forget: list[str] = field(default_factory=list)
    """Both without the words that ask for it."""
    typed: bool = True
    """Unset where they cannot be told from pasted text."""
    only_asks: bool = False
    """Nothing is wanted but to remember or forget."""
    mentions: bool = False
    """It speaks of remembering or forgetting, in whatever form."""
    unsays: bool = False
    """It asks to forget something, which need not be in the memory."""
    inquires: bool = False
    """It asks what the memory holds."""

    @property
    def teaches(self) -> bool:
        return bool(self.lasting or self.to_remember or self.to_forget)


def said_in(*messages: str, in_project: bool = False) -> Said:
    """A turn's request, and what the person added while it was at work."""
    all_said = [_said_in(each, in_project) for each in messages]
    return Said(
        [it for each in all_said for it in each.sentences],
        [it for each in all_said for it in each.lasting],
        [it for each in all_said for it in each.to_remember],
        [it for each in all_said for it in each.to_forget],
        all(each.typed for each in all_said),
        only_asks=bool(all_said) and all(each.only_asks for each in all_said),
        mentions=any(each.mentions for each in all_said),
        unsays=any(each.unsays for each in all_said),
        inquires=any(each.inquires for each in all_said),
    )


def _said_in(message: str, in_project: bool) -> Said:
    text = message[:READ].strip()
    bare = _QUOTED.sub(lambda found: "\0" * len(found[0]), text)  # of the same length, so that places carry over
    listing = _ASKS.match(bare) if re.match(r"[^\n:：]{0,40}[:：]", bare) else None
    if material := _MATERIAL.search(bare, listing.end() if listing else 0):
        bare = bare[: material.start("colon") if material["colon"] else material.start()]
    typed = len(bare) <= TYPED and not ("\n" in bare.strip() and _ABOUT_A_TEXT.search(bare))
    if not typed and _ABOUT_A_TEXT.search(f"{bare[:200]}\n{message[-200:]}"):
        return Said(typed=False)
    spans = [(found[0], text[found.start() : found.end()]) for found in _SENTENCE.finditer(bare)]
    spans = [(own, whole) for own, whole in spans if re.search(r"\w", own)]
    lasting, remember, forget, asking = list[str](), list[str](), list[str](), set[int]()
    unsays = False
    for at, (own, whole) in enumerate(spans):
        question = bool(_QUESTION.search(own)) and not re.match(r"(?i)(?:can|could|would|will) you|请", own)
        if question:
            continue
        if (found := _ASKS.match(own)) and _is_statement(rest := whole[found.end() :]):
            remember.append(rest)
        elif listing and re.search(r"[:：]", listing[0]):
            remember += [whole] if at else []
        elif (found := _ASKS_AFTER.search(own)) and (found.start() or at):
            remember.append(whole[: found.start()] or spans[at - 1][1])
            asking |= set() if found.start() else {at - 1}
        elif found := _FORGET.match(own):
            unsays = True
            if _OF_A_TASK.search(rest := whole[found.end() :]):
                continue
            forget.append(rest)
        else:
            lasting += [whole] if tells(own, in_project) else []
            continue
        asking.add(at)
    return Said(
        [whole for _, whole in spans],
        [each for each in lasting if each not in remember],
        [_tidy(each) for each in remember],
        forget,
        typed,
        only_asks=bool(spans) and len(asking) == len(spans),
        mentions=bool(remember or unsays or _MENTIONS.search(bare)),
        unsays=unsays,
        inquires=bool(_INQUIRES.search(bare)),
    )


def is_personal(text: str) -> bool:
    return bool(_PERSONAL.search(text))


def is_shared(text: str) -> bool:
    """Whether it plainly speaks for a team."""
    return bool(_SHARED.search(text)) and not is_personal(text)


def takes_back(text: str) -> bool:
    return bool(_TAKES_BACK.search(text))


def topic_of(text: str) -> str:
    """For words that no model has sorted."""
    if is_shared(text):
        return "decision" if _DECIDES.search(text) else "fact"
    if is_standing(text):
        return "preference"
    return "person" if is_personal(text) else "work"


def _is_statement(text: str) -> bool:
    """In "Remember that date" the thing itself stands elsewhere."""
    return len(text.split()) > 1 or len(re.findall(r"[\u3040-\ud7af]", text)) > 3


def _tidy(text: str) -> str:
    text = re.sub(r"(?i)^(?:[-*•]|\d+[.)]|to(?= always| never))\s+|(?:,? please)?[?？]$", "", text.strip())
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first.isalpha() and first.islower() else text
