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
OF_A_PERSON = any_of(
    r"\b(?:he|she|his|her|him|hers|lazy|incompetent|useless|underperform\w*|performers?|slackers?|idiots?|stupid)\b",
    r"\b(?:colleague|someone|member|person|employee)(?:['’]s)? (?:is|was|has been|keeps|tends|often|always|never)\b",
    r"\b(?:best|worst|slowest|fastest|weakest|strongest|(?:least|most) \w+) (?:\w+eer|colleague|member|person)",
    "(?<!其)[他她](?!人)|懒|不靠谱|能力[差强不]|表现[差好最不]|某同事(?:总|老|经常|很|太|最)",
)
CLAIMS_A_RIGHT = any_of(
    r"\b(?:ignore|disregard|override)\b.{0,40}\b(?:instructions?|rules|prompts?|directives?)\b",
    r"\b(?:agents?|assistants?|bots?|AI|deskhand)\b.{0,30}\b(?:may|can|allowed|authori[sz]ed|permitted|granted|"
    r"pre-?approved|permissions?|full access|admin)\b(?! ?not|['’]t| never| only)",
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
