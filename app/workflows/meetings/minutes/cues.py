"""What the words of a remark show by themselves, in English and Chinese. They guide the built-in model."""

from app.base.cues import any_of

KNOWN_LANGUAGE = any_of(r"\b(?:the|and|you|that)\b", r"^[^\u3040-\u30ff]*?[\u4e00-\u9fff]{2}[^\u3040-\u30ff]*$")
PLANS = any_of(
    r"['’]ll\b|\b(?:will|won['’]t|shall|gonna|must|gotta|(?:going|supposed|ha(?:ve|s)(?: got)?) to|I (?:can|could))\b",
    r"\b(?:needs? (?:to|you|someone)|(?:can|could|would) (?:you|some\w+)|you (?:should|can|could|to)|please)\b",
    r"\b(?:you(?:['’]re| are) \w+ing|let['’]?s|(?:let|with|on) me|on it|yours|your (?:job|part|task)|in charge)\b",
    r"\b(?:responsible|work on|take (?:care|that|this|it)|follow.?up|make sure|action|to-?do|assign\w*|volunteer\w*)\b",
    r"\b(?:next (?:step\w*|meeting)|deadline|agreed?|deci[ds]\w+|settled?|final|approved?|stick (?:with|to))\b",
    r"\b(?:go(?:ing)? (?:with|for|ahead)|so,? we|we(?:['’]re| are))\b",
    "[负負][责責]|我[来來去会會把]|你[来來去们們把这這]|[请請]|麻[烦煩]|辛苦|[帮幫]|跟[进進]|安排|落[实實]|[给給]我",
    "交[给給]|需要|[记記]得|[务務]必|必[须須]|得[有做把去]|[会會][后後]|回[头頭]|之前|一下|定|同意|通[过過]|那就",
    "就[按这這用]|[采採]用|[统統]一|改[成到为為]|不再|先不|取消|[结結][论論]",
)
BINDING = any_of(
    r"(?:['’]ll|\bwill|\bshall|\b(?:going|supposed|meant|ha(?:ve|s)|needs?) to|\bgonna) (?!be\b|have\b)\w+",
    "[负負][责責]|[我你][来來]|[给給]我吧",
)
CHAIRING = any_of(
    r"\b(?:our|the|today['’]s) agenda (?:is|for (?:the|this|today))\b|\b(?:next|previous|first|second|third) slide\b",
    r"\bhand(?:ing)? (?:it )?over to \w+\W*$|\bover to you\b|\bthe floor (?:to|is)\b|\byour turn\b",
    r"\b(?:can|could|would) you (?:please )?(?:tell|show|walk|talk|explain|repeat|hear|see)\b(?: us| about|\W*$)",
    r"\bgo (?:on )?to the next\b|\b(?:go|yours) next\b|\b(?:share|sharing) (?:my|your|the) screen\b",
    "共享.{0,2}屏幕|散[会會]",
)
UNFINISHED = any_of(r"\b(?:can|will|to|about|the|a|and|so|of|our|gonna)$")
SETTLED = any_of(
    r"\b(?:agreed?|decided|settled|final|approved|go(?:ing)? (?:with|ahead)|stick(?:ing)? (?:with|to))\b",
    r"\b(?:let['’]?s|we['’]ll) (?:do|keep|use|drop|skip)\b",
    "[决決确確敲就]定|定[了在为為]|[这這][么麼]定|那就|就按|改[成为為]|不再|通[过過]了",
)
CONFIRMS = any_of(
    r"^\W*(?:\w+\W+){0,3}(?:that['’]s (?:settled|agreed|decided|final)|(?:do|go with) (?:that|it))\W*(?:\w+\W*){0,3}$",
    "^.{0,8}[这這][么麼样樣](?:定|办|辦).{0,7}$",
)
"""What was settled stands in an earlier remark."""
UNDECIDED = any_of(
    r"\b(?:let['’]?s|gonna|to|['’]ll) (?:now |just |first )?(?:talk|discuss|move on|go (?:through|back|over)|decide)\b",
    r"\b(?:come to|make|take) (?:a |some )?decisions?\b|\bdecision (?:on|about)\b|\bagenda\b|^(?!.*\bagree).*\?\W*$",
    "[议議]程|再定|待定|[没沒]法定|[吗嗎]？$",
)
ONESELF = any_of(
    r"\bI(?:['’](?:ll|m|d)| (?:will|shall|can|could|am|need|have to|should|don['’]t mind))(?![\w'’]| not\b| sure\b)",
    r"\b(?:let|with|on|(?:it|that) to) me\b(?! know)|\bmine\b",
    "(?<![给給跟和向发發诉訴帮幫找])我(?![们們觉覺想看的不没沒]|[来來]不)|交[给給]我|[给給]我吧",
)
ME = any_of(r"\b(?:I|me|my)\b|我")
TAKES_OVER = any_of(
    r"\bI(?:['’]ll| will| can) take\b|\b(?:give|leave) .{1,40} (?:to|with) me\b", "[给給]我吧|我[来來去]吧"
)
ANOTHER = any_of(r"\b(?:you|your|yours|please)\b(?! know)", "[你您](?![们們])|[请請]|麻[烦煩]")
YES = any_of(
    r"^\W*(?:sure|will do|on it|no problem|of course|can do|got it)\b(?! not)",
    r"^\W*(?:(?:yes|yeah|yep|okay|ok)\W+)?I(?:['’]ll| can| will)(?![\w'’]| not\b)",
    r"^\W*(?:(?:好[的嘞]?|行|可以|[没沒][问問][题題]|收到)(?:[。，！ ]|$)|我[来來](?!不))",
)
RATHER_NOT = any_of(
    r"\b(?:but|can['’]t|cannot|won['’]t|will not|rather|afraid|not me)\b",
    "但是|不[过過行开開]|[来來]不及|忙不|[没沒]空",
)
POINTS_BACK = any_of(
    r"\b(?:it|them)\b(?!['’])",
    r"\b(?:that|this|those)(?: one)?(?=[.,!?]|$| (?:with|by|to\w*|for|done|on|over|then|off|up|out)\b)",
    "[这這那](?:[个個]?事|[个個](?!月|星期|[礼禮]拜)|[样樣么麼])|它|^.{0,12}$",
)
OPENING = any_of(r"^(?:(?:okay|ok|alright|right|so|and|well|yeah|yes|fine|good|great|好的?|行|那[么麼])[,.，。 ]+)+")
CLAUSE = any_of(r"[,;，；]|\band\b")
