"""Puts a time that is said in Chinese into the English phrase that means the same. What is unclear gives nothing."""

import re
from contextlib import suppress
from datetime import date, timedelta
from unicodedata import normalize

DIGITS = dict(zip("零〇一二两三四五六七八九", (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
WEEKDAYS = dict(zip("一二三四五六日天", ("mon", "tue", "wed", "thu", "fri", "sat", "sun", "sun"), strict=True))
UNITS = {"周": "week", "星期": "week", "天": "day", "小时": "hour", "钟头": "hour", "分钟": "minute", "秒": "second"}
SHORT = {"每晚": "每天晚上", "每早": "每天早上", "今晚": "今天晚上", "明晚": "明天晚上", "明早": "明天早上"}
AHEAD = {"今天": 0, "明天": 1, "后天": 2}
QUARTERS = {"半": 30, "一刻": 15, "三刻": 45}
HOURS = {"凌晨": (0, 6), "早上": (1, 11), "早晨": (1, 11), "上午": (1, 11), "中午": (11, 14), "下午": (12, 19),
         "傍晚": (16, 20), "晚上": (17, 23)}  # fmt: skip
"""The first and the last hour of each part of the day. "Twelve at night" is in none, since its day is unclear."""

_DIGIT = f"[{''.join(DIGITS)}]"
_NUMBER = rf"(?:[0-9]{{1,9}}|{_DIGIT}?十{_DIGIT}?|[零〇]?{_DIGIT})"
_SPAN = rf"({_NUMBER}|半)?个?({'|'.join(UNITS)})钟?"
_WEEK = "(?:周|星期|礼拜)"
_DAY = f"[{''.join(WEEKDAYS)}]"
_CLOCK = re.compile(rf"({'|'.join(HOURS)})?({_NUMBER})(?::([0-9]{{2}})|[点时](?:(半|[一三]刻|{_NUMBER})分?|[整钟])?)")
_FILE = re.compile("每?当?(?:文件夹[中里])?(?:(?:有|收到|出现)新?文件(?:到达)?|新?文件到达)(?:时|的时候)?")
_MAIL = re.compile(
    r'每?当? ?收到 ?(?:来自 ?(?:[“"]([^"“”]+)[”"]|([^"“”,、]{1,40}?)))? ?的?'
    r'(?:关于 ?(?:[“"]([^"“”]+)[”"]|([^"“”,、]{1,40}?)))? ?的?新?邮件(?:时|的时候)?'
)
NO_NAME = re.compile("或|以外|除了|不是|关于|来自")


def in_english(said: str, today: date) -> str | None:
    spaced = " ".join(normalize("NFKC", said).split()).strip("。.,")
    if mail := _MAIL.fullmatch(spaced):
        named = {"from": mail[1] or mail[2], "about": mail[3] or mail[4]}
        words = "".join(f' {word} "{name.strip()}"' for word, name in named.items() if name)
        return None if NO_NAME.search(f"{mail[2]} {mail[4]}") else f"when mail arrives{words}"
    text = re.sub("(?<![0-9]) | (?![0-9])", "", spaced)
    if _FILE.fullmatch(text):
        return "when a file lands"
    if span := re.fullmatch(f"每隔?{_SPAN}", text) or re.fullmatch(f"{_SPAN}[之以]?后", text):
        count = "half an " if span[1] == "半" else f"{_number(span[1])} " if span[1] else ""
        return f"every {count}{UNITS[span[2]]}" if text[0] == "每" else count and f"in {count}{UNITS[span[2]]}"
    text = SHORT.get(text[:2], text[:2]) + text[2:]
    for at in range(len(text)):  # "周三三点" is at three on Wednesday
        if (days := _days(text[:at].rstrip("的, "), today)) is not None and (times := _times(text[at:])):
            return f"{days} at {times}".strip()
    return None


def _days(text: str, today: date) -> str | None:
    if not text:
        return ""
    if text in AHEAD:
        return str(today + timedelta(days=AHEAD[text]))
    for pattern, words in (
        ("每[天日]|天天", "every day"),
        ("(?:每个?)?工作日", "every weekday"),
        ("每个?周末", "every weekend"),
        ("每个?月的?最后一天", "on the last day of every month"),
    ):
        if re.fullmatch(pattern, text):
            return words
    if found := re.fullmatch(f"每个?月的?({_NUMBER})[日号]", text):
        return f"on the {_number(found[1])} of every month"
    if found := re.fullmatch(f"(?:每个?)?{_WEEK}({_DAY})[到至~-]{_WEEK}?({_DAY})", text):
        return f"every {WEEKDAYS[found[1]]} to {WEEKDAYS[found[2]]}"
    if re.fullmatch(f"每个?{_WEEK}{_DAY}(?:[和、,]每?{_WEEK}?{_DAY})*", text):
        return "every " + " and ".join(WEEKDAYS[each] for each in re.findall(_DAY, text))
    if found := re.fullmatch(f"(?:([本这下])个?)?{_WEEK}({_DAY})", text):
        ahead = min([*WEEKDAYS].index(found[2]), 6) - today.weekday() + 7 * (found[1] == "下")
        return str(today + timedelta(days=ahead)) if found[1] else WEEKDAYS[found[2]]
    if found := re.fullmatch(f"(?:([0-9]{{4}})年)?({_NUMBER})月({_NUMBER})[日号]", text):
        month, day = _number(found[2]), _number(found[3])
        with suppress(ValueError):
            return str(date(int(found[1] or today.year + ((month, day) < (today.month, today.day))), month, day))
    return text if re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text) else None


def _times(text: str) -> str | None:
    """A part of the day holds for the times after it too."""
    times, part = [], ""
    for each in re.split("[和、,]", text):
        if not (found := _CLOCK.fullmatch(each)):
            return None
        part, hour, minutes = found[1] or part, _number(found[2]), found[3] or found[4] or "0"
        first, last = HOURS.get(part, (0, 23))
        hour += 12 * (hour < first)
        if not first <= hour <= last:
            return None
        times.append(f"{hour:02}:{QUARTERS.get(minutes) or _number(minutes):02}")
        if part and times != sorted(times):
            return None
    return " and ".join(times)


def _number(text: str) -> int:
    if text.isascii():
        return int(text)
    tens, ten, ones = text.rpartition("十")
    return 10 * DIGITS.get(tens, 1) * bool(ten) + DIGITS.get(ones[-1:], 0)
