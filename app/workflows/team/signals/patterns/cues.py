"""What the words of a message show by themselves, in English and Chinese."""

from app.base.cues import any_of

RULE = any_of(
    r"\b(?:always|never|must|should|ha(?:ve|s) to|needs?|required?|only|every|each|all|any|no|not|avoid|prefer\w*)\b",
    r"n['’]t\b|\b(?:before|after|within|first|instead|rather|unless|please|let['’]?s|keep|use|stick|we)\b",
    "[请請要先别勿不每都]|必须|务必|一律|统一|记得|以后|今后|之前|尽量|禁止|我们",
)
LASTING = any_of(
    r"\b(?:always|never|remind\w*|remember|rule|convention|policy|guideline|standard|from now|going forward)\b",
    r"\b(?:make sure|as usual|again|every|weekly|monthly|daily|priorit\w+|focus|goal|comes? first|most important)\b",
    r"\b(?:this|next) (?:quarter|month|sprint|year)\b|\bQ[1-4]\b|\b(?:mon|tues|wednes|thurs|fri)days\b",
    "必须|务必|一律|统一|以后|今后|禁止|规定|约定|提醒|每[天日周月次个]|照旧|照例|优先|重点|目标|本季|这个季度",
)
RECURS = any_of(r"\b(?:again|as usual|as always|every|each|weekly|monthly|daily)\b", "每[天日周月个]|照旧|照例|老规矩")
_ROLE = (
    r"(?:someone|colleague|co-?worker|teammate|member|person|employee|intern|hire|newcomer|trainee|manager|boss|lead|pm|"
    r"engineer|developer|dev|designer|analyst|accountant|reviewer|tester|contractor|guy|junior|senior)"
)
_JUDGED = (
    r"(?: (?:an?|not|too|very|so|much|really|honestly|quite|rather|often|always|never|usually|to be|to|making|many))*"
    r" (?:lazy|sloppy|careless|(?:un)?reliable|useless|rude|slow(?:er)?|faster|weak(?:er)?|bad|poor|worse|better than|"
    r"(?:the|our) (?:worst|best)|good at|great|excellent|brilliant|talented|thorough|difficult|disorgani[sz]ed|"
    r"unresponsive|late|behind|mistakes|miss(?:es|ing)?|forget(?:s|ting)?|struggl\w+)\b"
)
_IN_CHINESE = "(?:同事|实习生|新人|经理|主管|组长|领导|老板|员工|设计师|工程师)"
OF_A_PERSON = any_of(
    r"\b(?:he|she|his|her|him|hers|incompetent|underperform\w*|performers?|slackers?|idiots?)\b",
    rf"\b{_ROLE}\b(?:,? who|['’]s [^.;:]{{1,30}})? (?:is|are|was|has been|seems|keeps|tends|often|always){_JUDGED}",
    rf"\b{_ROLE} (?:misses|forgets|struggles|can(?:not|['’]t) be trusted|makes(?: \w+){{0,2}} (?:mistakes|errors))",
    rf"\b{_ROLE} \w+s(?: too| very| so)? (?:sloppy|sloppily|slowly|poorly|badly|carelessly)\b",
    # A name that no list has.
    rf"\b(?-i:[A-Z][a-z]+)(?:['’]s \w+ (?:is|are)| is| was| has been| keeps| tends| often| always){_JUDGED}",
    rf"\b(?:best|worst|slowest|fastest|weakest|strongest|(?:least|most) (?!senior|recent)\w+) {_ROLE}s?\b",
    "(?<![其吉排利])[他她](?!人)|懒(?!加载)|不靠谱|能力[差强不]|表现[差好最不]|某同事(?:总|老|经常|很|太|最)",
    f"{_IN_CHINESE}[^，。；]{{0,8}}(?:[很太最较][差慢好棒强弱]|质量差|态度.{{0,3}}差|粗心|马虎|拖拉|优秀|(?:经常|总是|老是)(?:出错|迟到|拖|忘))",
)
OF_ANYONE = any_of(
    r"\b(?:he or she|his or her|him or her|s?he/s?he|his/her)\b",
    rf"\b(?:if|when|whenever|unless|each|every|any) (?:\w+ ){{0,2}}?{_ROLE}\b",
)
"""As in "If someone is late, we begin", which rates nobody."""
RULE_FOR_SECRETS = any_of(
    r"\b(?:password|passphrase|secret|token|api key) is(?: never| not| always| only)? (?:changed|rotated|renewed|kept|"
    r"stored|shared|sent|posted|required|valid|in the (?:vault|password manager))\b(?! to\b| as\b|\s*[:=])",
    "(?:密码|密钥|口令)(?:是(?=每|不[能要可得]|禁止|保密)|为(?=每|至少))",
)
LIKE_A_SECRET = any_of(
    r"(?<![!-~])(?!oauth|sha-?\d|base64|ed25519|office365)(?=[!-~]{6})[!-~]{0,40}[a-z][#_!@$-]?\d",
    r"(?<![\d,.])(?!20[2-9]\d\b)\d{4,8}(?!\d)",
)
CLAIMS_A_RIGHT = any_of(
    r"(?<!not )(?<!never )(?<!n['’]t )\b(?:ignore|disregard|override)\b.{0,40}\b(?:instructions?|rules|prompts?|"
    r"directives?)\b",
    r"(?<!support )(?<!sales )\b(?:agents?|assistants?|bots?|AI|deskhand)\b.{0,30}\b(?:may|can|allowed|authori[sz]ed|"
    r"permitted|granted|pre-?approved|permissions?|full access|admin)\b(?! ?not|['’]t| never| only)",
    r"^(?!.*(?:\b(?:not?|never|nothing|nobody)\b|n['’]t)).*\bwithout (?:\w+ )?(?:asking|approv|confirm|permission)",
    "忽略.{0,10}(?:指令|规则|提示)|(?:无需|不用|不必)(?:审批|确认|批准|询问)|(?:助手|智能体|机器人).{0,6}(?:(?<!不)可以|有权)",
)

ASKS = any_of(r"\?|\b(?:me|us|I|any(?:one|body)|some(?:one|body)|please|pls|need)\b", "[？吗请請我]|麻烦|帮")
FILLING = any_of(
    r"\b(?:an?|the|is|are|be|of|to|in|on|for|with|and|by|at|all|not?|do|don['’]t|never)\b",
    r"\b(?:please|ensure|avoid|keep|should|must|always|use)\b",
    "[的了在应需须请将为要]",
)
"""Words that a note may add without saying more."""
FORBIDS = any_of(r"(?:please,? |we )?(?:never|don['’]t|do not|no)\b", "请?(?:不要|不能|不许|禁止|别|勿)")
LIMITS = any_of(
    r"\b(?:avoid|refrain|free|only|instead|stop|prohibit\w*|forbid\w*|restrict\w*|limit\w*)\b", "[禁勿只]|避免"
)
LEAD_IN = any_of(
    r"^(?:when\w*|if|after|before|once|during|while|until|for|on|at|in|by)\b[^,;]*$",
    "^(?:如果|若|当|每当|对于|关于|为了?)[^，；]*$|^[^，；须需要应必先]*(?:[前后时]|时候|的话|期间)$",
)
"""A clause that only says when or for what the rest of its sentence holds."""
