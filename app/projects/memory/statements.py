"""Whether a sentence tells something, or only asks or orders. What it tells is for a model to judge.

The lists name what can be passed over. So a word that they lack costs a model call, and loses nothing.
"""

import re


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE | re.MULTILINE)


POLITE = (
    r"(?:(?:and|also|oh|ok(?:ay)?|please|pls|now|so|btw|by the way|(?:can|could|would|will) you|i want you to|bitte"
    r"|por favor)[ ,]+|(?:请你?|麻烦你?|帮我|你要|另外|还有|对了|顺便)[，,]?)*"
)
FIRST_PERSON = (
    r"\b(?:I|me|my|mine|myself|ich|mich|mir|mein\w*|je|moi|mon|mes|yo|mi|mis|eu|meu|minha|io|mio|mia|ik|mijn|jag|jeg"
    r"|mój|moj[ae]?|я|меня|мне|мо[йяиеё])\b|\bj['’]|我(?!们)|私(?!たち)|僕|저는|제 "
)
WE = (
    r"\b(?:we|our|us|wir|unser\w*|nous|notre|nuestr\w+|hemos|noss[oa]s?|nostr[oaie]|abbiamo|wij|onze|nasz\w*|naš\w*|мы"
    r"|наш\w*)\b|我们|咱们|私たち|弊社|우리"
)
_SPEAKER = any_of(FIRST_PERSON, WE, r"^(?:soy|somos|trabajo|vivo|tengo|sou|moro|lavoro|jestem|pracuję|zovem)\b")
"""The last are from languages that leave out the "I"."""
_NOTE = any_of(
    r"^(?:please )?note\b(?: that|:)|^(?:correction|for the record|for future reference|fyi|just so you know|nb)\b",
    r"^(?:no|actually|that['’]?s wrong)\b[,.].*\b(?:not|now)\b|\b(?:no longer|any ?more)\b|^请?注意|更正|不对，",
)
_STANDING = any_of(
    r"\b(?:I|we)(?: (?:really|much|do|would|generally|also)|['’]d)? (?:prefer|rather|always|never|usually|normally)\b",
    r"\bI (?:really |also |don['’]?t |do not )?(?:like|love|hate|dislike|can['’]?t stand)\b",
    r"\b(?:from now on|going forward|in (?:the )?future,|by default|call me|my (?:favou?rite|preferred))",
    r"(?:^|please |you should )(?:always|never(?! mind)|stop \w+ing)\b",
    r"我(?:比较|更|最|很|不太?)?(?:喜欢|偏好|习惯|讨厌)|我(?:一般|通常|总是|从不)|以后(?:都|请|别|不要|一律|给我)|今后|从现在[起开]|叫我",
    r"\b(?:ich (?:bevorzuge|mag)|ab (?:jetzt|sofort)|je préfère|désormais|prefiero|a partir de (?:ahora|agora)|prefiro"
    r"|preferisco|d'ora in poi|voortaan|wolę|više volim|ubuduće|предпочитаю|впредь)\b|が好き|今後は|앞으로는|선호",
)
_ASKING = any_of(
    r"^(?:what|who|whose|where|when|which|why|how)\b(?! (?:I|we)\b)|^(?:is|are|was|were|am|do|does|did|any)\b",
    r"^(?:can|could|should|shall|will|would|have|has|may) (?:I|we|you|my|our|the|it)\b",
    r"什么|怎[么样]|哪|多少|是否|有没有|谁|呢\W*$|ですか|ますか",
)
_VERBS = (
    r"(?:add|answer|ask|book|calculate|cancel|change|check|compare|convert|copy|create|delete|do|don['’]t|draft|edit"
    r"|e?mail|explain|export|fetch|fill|find|fix|forget|get|give|go|help|let|list|look|make|merge|move|open|organi[sz]e"
    r"|prepare|print|put|read|remember|remind|remove|rename|reply|rewrite|run|save|schedule|search|send|set|show|sort"
    r"|summari[sz]e|take|tell|tidy|translate|try|turn|undo|update|use|write)"
)
_OBJECT = (
    r"(?:the|an?|my|our|me|us|it|them|this|these|those|all|every\w*|each|up|den|die|das|diese\w*|mein\w*|unser\w*|mir"
    r"|le|les|ce|cette|mon|mes|el|los|las|mis?|este|esta)\b"
)
_LEAD = (
    r"(?:in|on|at|for|from|with|by|to|of|as|if|when\w*|since|after|before|during|until|under|per|because|but|then|all"
    r"|both|every|each|only|today|tomorrow|here|\w{4,}ly|fyi|für|bei|pour|dans|chez|en|para|tous|todos)\b"
)
"""Words that stand before an article without being a verb."""
_ORDER = re.compile(
    rf"(?:please|(?:can|could|would|will) you|bitte|por favor|thanks|thank you)\b|{POLITE}(?:"
    rf"{_VERBS}\b(?![\w -]{{0,20}}? (?:is|are|has|must)\b)|(?!{_LEAD}|(?:I|we|you|they)\b)[\w-]+ {_OBJECT}"
    rf"|{_LEAD}(?:(?!\b(?:I|we|they|you)\b).){{0,60}}?(?:, ?(?:please )?{_VERBS}\b| {_VERBS} {_OBJECT})"
    r"|(?:I|we)(?: just| also)?(?: (?:need|want|would like|wonder)|['’]d like| (?:am|are) looking|['’]m looking)\b"
    r"|ich (?:brauche|möchte)|je (?:veux|voudrais)|我们?(?:想|要|需要))"
    r"|请(?!假|购)|帮|麻烦|把|将|给我|告诉我|提醒我|谢谢|总结|翻译|列出|打开|查[一找看]|写一|找[一出]|.*(?:一下|ください)\W*$",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"(?i)[,;，；—] ?(?=(?:I|my|we|our|he|she)\b|我|[他她]是)")
"""As in "Send it to Dana, she is our accountant"."""


def tells(sentence: str, in_project: bool) -> bool:
    """Outside a project a statement must be about the speaker, or be marked as one to take note of."""
    if is_standing(sentence) or _NOTE.search(sentence):
        return True
    return any(
        (len(each.split()) > 2 or len(re.findall(r"[\u0e00-\u0eff\u3040-\ud7af]", each)) > 3)
        and bool(in_project or _SPEAKER.search(each))
        and not (_ASKING.search(each) or _ORDER.match(each))
        for each in (sentence, *_ASIDE.split(sentence)[1:])
    )


def is_standing(sentence: str) -> bool:
    """A liking, a habit, or an order for all time."""
    return bool(_STANDING.search(sentence))
