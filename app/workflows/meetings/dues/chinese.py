"""Deadlines in Chinese. The rules see simplified characters."""

import re
from collections.abc import Callable
from datetime import date

from app.workflows.meetings.dues import days
from app.workflows.meetings.dues.days import NEVER, VAGUE, Language, Meaning, Rule

Found = re.Match[str]

SIMPLIFIED = str.maketrans(
    "週禮個後號內兩這來時點會議儘盡開過幾節產發間於遲當準現從線樓場廳臺檯報誌樣塊並氣續頭將結機",
    "周礼个后号内两这来时点会议尽尽开过几节产发间于迟当准现从线楼场厅台台报志样块并气续头将结机",
)
DIGITS = {**dict(zip("〇一二三四五六七八九", range(10), strict=True)), "零": 0, "两": 2}
NUMERAL = "〇零一二两三四五六七八九十百"
NUMBER = rf"(?<![\d.{NUMERAL}])(?:\d{{1,3}}|[二三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九])"
FIGURE = r"(?:\d\d?|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
WEEK = "(?:周|星期|礼拜)"
WHICH = "(?P<which>(?<![版成文脚样基副])本|这一?|(?<![一线以剩私眼当])(?:下下|下一?))个?"
"""Not the end of another word: 看一下周五 is about this Friday."""
WEEKDAY = (
    "(?P<weekday>(?:一(?![定起共直样般些块并整]|下(?![午班]))|[二三四五六]|[1-7](?![\\d点:：月号]))(?![个次家台份位]|天(?!气))"
    "|日(?![报程常志])|天(?![气天]))"
)
YEAR = r"(?:(?P<year>20\d\d|二[〇零][〇零一二三四五六七八九]{2}) ?年 ?|(?P<which_year>[今明])年的?)?"
MONTH = rf"(?:(?P<month>{NUMBER}) ?|元)月份?"
NO_THING = "(?![楼线馆厅门店院库仓机床位厂房桌]|会议室|方案|文件|产线|选手|电池|窗口)"
TIME = rf"(?: ?(?:[上中下]午|[早晚]上|一早|傍晚|下班|上班)?(?: ?{FIGURE} ?(?:点(?:半|钟|\d\d分?)?|[:：]\d\d)|两点半?)?)"
AHEAD = {"本": 0, "这": 0, "这一": 0, "下": 1, "下一": 1, "下下": 2}


def _number(text: str) -> int:
    if text.isdigit():
        return int(text)
    tens, ten, ones = text.partition("十")
    return DIGITS.get(tens, 1) * 10 + DIGITS.get(ones, 0) if ten else int("".join(str(DIGITS[each]) for each in text))


def _weekday(found: Found) -> int:
    return 6 if found["weekday"] in "日天" else _number(found["weekday"]) - 1


def _ahead(found: Found) -> int:
    return AHEAD.get(found["which"], 0)


def _year(found: Found, held: date) -> int | None:
    which = found["which_year"]
    return _number(found["year"]) if found["year"] else held.year + (which == "明") if which else None


def _month(found: Found) -> int:
    return _number(found["month"] or "1")


def _to_its_end(found: Found) -> bool:
    """In 下周内 the week is the time that is allowed. 下周 alone, and 下周前, name no day."""
    return bool(found["end"]) or (not _ahead(found) and not found["part"])


def _later(found: Found, held: date) -> Meaning:
    count, unit = _number(found["count"]), found["unit"].removeprefix("个")
    if unit == "月":
        return days.months_after(held, count)
    if unit == "小时":
        return VAGUE if count % 24 else days.after(held, count // 24)
    if unit == "工作日":
        return days.working_days(held, count)
    return days.after(held, count * (1 if unit in "天日" else 7))


def _named_month(found: Found, held: date) -> Meaning:
    if not 0 < _month(found) <= 12:
        return NEVER
    return days.named_month(held, _month(found), _year(found, held), end=bool(found["end"]))


def _quarter_end(found: Found, held: date) -> Meaning:
    """In China the financial year is the calendar's."""
    return days.exactly(days.month_end(held, -held.month % 3 + 3 * _ahead(found)))


def _rule(pattern: str, meaning: Callable[[Found, date], Meaning], weak: bool = False) -> Rule:
    return Rule(re.compile(pattern), meaning, weak)


RULES = [
    _rule("今[天日晚早]|今儿", lambda _, held: days.after(held, 0)),
    _rule("下班(?=[之以]?前)", lambda _, held: Meaning(None, held), weak=True),
    _rule("明[天日晚早]|明儿", lambda _, held: days.after(held, 1)),
    _rule("(?<![然以之最今明])后天", lambda _, held: days.after(held, 2)),
    _rule("大后天", lambda _, held: days.after(held, 3)),
    _rule("下一?个工作日", lambda _, held: days.working_days(held, 1)),
    _rule(rf"(?<![一两\d]){WEEK}{WEEKDAY}", lambda found, held: days.weekday(held, _weekday(found))),
    _rule(
        f"{WHICH}{WEEK}的?{WEEK}?{WEEKDAY}",
        lambda found, held: days.exactly(days.in_week(held, _ahead(found), _weekday(found))),
    ),
    _rule(
        f"{WHICH}{WEEK}(?![末报期会边])(?:(?P<end>[之以]?内|结束)|(?P<part>初|中(?!午)))?",
        lambda found, held: days.week(held, _ahead(found), end=_to_its_end(found)),
    ),
    _rule(
        f"{WHICH}月(?![度报])(?:(?P<end>[之以]?内|月?[底末])|(?P<part>月?初|[上中下]旬|中))?",
        lambda found, held: days.month(days.month_end(held, _ahead(found)), end=_to_its_end(found)),
    ),
    _rule("八月十五(?![号日])", lambda *_: NEVER),  # the Mid-Autumn Festival, by the moon
    _rule("月[底末]", lambda _, held: days.exactly(days.month_end(held, 0))),
    _rule(f"{YEAR}{MONTH}(?:(?P<end>月?[底末]|[之以]?内)|初|[上中下]旬|中|(?=[之以]?前))", _named_month),
    _rule(
        f"{YEAR}{MONTH} ?(?P<day>{FIGURE})(?: ?[号日]|(?![\\d{NUMERAL}个万人次%]))",
        lambda found, held: days.day_of_year(held, _year(found, held), (_month(found), _number(found["day"]))),
    ),
    _rule(
        r"(?<![\d/.])(?P<month>\d\d?)[/.](?P<day>\d\d?)(?: ?[号日]|(?= ?[之以]?前))",
        lambda found, held: days.day_of_year(held, None, (int(found["month"]), int(found["day"]))),
    ),
    _rule(
        f"(?P<day>{NUMBER}) ?(?:号{NO_THING}|日(?![内后游]|[之以][内后]))",
        lambda found, held: days.day_of_month(held, _number(found["day"])),
    ),
    _rule(f"(?:{WHICH})?(?<![一二三四\\d])季度(?:[底末]|[之以]?内)", _quarter_end),
    _rule(
        r"(?:(?P<year>20\d\d)年?|(?P<which_year>[今明])年?|(?<![半一两三\d]))年(?:[底末]|[之以]?内)",
        lambda found, held: days.exactly(date(_year(found, held) or held.year, 12, 31)),
    ),
    _rule(
        f"(?P<count>{NUMBER}) ?(?P<unit>个?工作日|天|日|个?{WEEK}|个月|个?小时)(?:时间)?[之以]?[内后]",
        _later,
    ),
    _rule(
        f"尽快|尽早|马上|回头|抽空|改天|近期|稍后|晚点|[这过][两几]天|今明两?天|明后两?天|(?:{WHICH})?周末|月[初中]|年[初前后]|(?:春?节|过年)[前后]"
        f"|下一?次(?:的)?(?:开会|会议|例会|周会|会上?)|(?:几|半个?|[一两三四五][两二三四五六]|\\d\\d?[-~到至]\\d\\d?|[一两二三四五][到至][两二三四五六七])"
        f"个?(?:天|{WEEK}|月|工作日)[之以]?[内后]",
        lambda *_: VAGUE,
    ),
]

CHINESE = Language(
    RULES,
    lead=re.compile(
        "(?:(?P<past>(?<![早晚马会线网以加赶跟])上+个?|每个?|去年|上个?月的?)"
        "|(?P<event>[\u4e00-\u9fff]{0,2}(?<![然最会])[之以]?后的?)|(?P<shift>过了|[农農阴陰旧舊][历曆歷])"
        "|最[晚迟]在?|不晚于|截[止至]到?|赶?在)$"
    ),
    tail=re.compile(
        f"{TIME}{{0,2}}[)）]?(?:(?P<shift>[之以]?后(?![端台勤续面])|起(?![草码])|的?前[一两三]天|到[一二三四五六日](?![点楼号]))"
        "|[之以]?前(?![端台往])|[之以]?内(?![部容测])|为止|左右)?"
    ),
    glue=re.compile(f"{TIME}(?:(?P<either>或者?是?|还是|到|至|、)|[ ，,]?(?:也?就是|最[晚迟])?|的| ?[(（])"),
)
