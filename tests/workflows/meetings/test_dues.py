import random
from datetime import date, timedelta

import pytest

from app.workflows.meetings import dues

WEDNESDAY = date(2027, 1, 6)

COUNTED = {
    "01-06": "by EOD|by the end of the day|this Wednesday|tonight|下班前|今天下午|本周三",
    "01-07": "by 5pm tomorrow|by end of day tomorrow|tomorrow morning|明天下班前|明早",
    "01-08": "by Friday at the latest|EOD Friday|by noon on Friday|this week|by the end of the week|Jan 8|Friday, Jan 8"
    "|by January 8th, 2027|the 8th of January|within 48 hours|the day after tomorrow|周五前|週五之前"
    "|1月8号|１月８日|一月八日"
    "|這週內|周五EOD前|后天",
    "01-09": "in three days|三天内|3天後|大后天",
    "01-11": "next Monday|first thing Monday|within 3 business days|周一前|下周一下午三点前|三个工作日内",
    "01-13": "Wednesday next week|next week, by Wednesday|in a week|下周三|下個禮拜三|一周内|下周三（1月13号）前",
    "01-15": "end of next week|by the 15th|by the fifteenth|Friday the 15th|a week from Friday|by 1/15"
    "|15号前|下周内|1.15前",
    "01-20": "in two weeks|in a fortnight|within the next 14 days|两周内|下下周三",
    "01-31": "by the end of the month|the last day of January|本月底|月底前|1月底",
    "02-15": "the 15th of next month|2027-02-15|by 15/02/2027|下个月15号|二〇二七年二月十五日",
    "02-28": "end of Feb|end of next month|下月底",
    "03-31": "季度末",
    "12-31": "by year end|end of the year|年底前",
}
OPEN = (
    "soon|before the next meeting|by next week|early next week|early this week|by March|by the end of Q1"
    "|by Wednesday|next Friday|Thursday or Friday|Thursday, Jan 8|by 2/3|Dec 28|February 30|in a couple of days"
    "|in 2-3 days"
    "|in a week or two|within two weeks of signing|two days before Friday|after Friday|the first Monday of March"
    "|the Friday before Easter|尽快|下次例会前|下周|周三前|本周一|这周末|年前|下月初|两三天内|上线后三天内"
    "|周五以后|周四或者周五"
    "|下周三（1月14号）前|13月底|八月十五前|农历三月三号|the week of Jan 11"
)


def test_a_deadline_is_found_letter_for_letter_and_counted_from_the_meeting():
    wanted = {words: date.fromisoformat(f"2027-{day}") for day, each in COUNTED.items() for words in each.split("|")}
    wanted |= dict.fromkeys(OPEN.split("|"))
    assert {words: dues.count(words, WEDNESDAY) for words in wanted} == wanted
    sentences = {words: f"I'll send it {words}." if words.isascii() else f"报价我{words}发给你。" for words in wanted}
    found = {words: dues.find(sentence) for words, sentence in sentences.items()}
    assert found == {words: [words] for words in wanted}


@pytest.mark.parametrize(
    ("said", "phrases"),
    [
        ("I sent it last Friday, and we meet every Monday on the 3rd floor.", []),
        ("At the end of the day, the first thing is that you may 2 times out of 3 be wrong.", []),
        ("On Friday I'll send it by EOD. Tom has his by Monday.", ["On Friday", "by Monday"]),
        ("上周五发了，三天前也催过，每周五一周一次，在3号楼。", []),
        ("我看一下周五能不能好，这周一定给你。", ["周五", "这周"]),
        ("新版本周一给，然后天气好的话周五后端联调。", ["周一", "周五"]),
    ],
)
def test_words_that_only_look_like_a_deadline_are_passed_over(said, phrases):
    assert dues.find(said) == phrases


@pytest.mark.parametrize(
    ("words", "held", "due"),
    [
        ("by Jan 8", "2026-12-30", "2027-01-08"),
        ("下周三", "2026-12-30", "2027-01-06"),
        ("by the 5th", "2026-12-30", "2027-01-05"),
        ("下个月底", "2027-12-01", "2028-01-31"),
        ("in a month", "2028-01-31", "2028-02-29"),
        ("by the 30th", "2027-01-31", None),
        ("next Friday", "2027-01-08", "2027-01-15"),
        ("by the end of the week", "2027-01-09", None),
        ("下周一", "2027-01-10", "2027-01-11"),
        ("last Friday", "2027-01-06", None),
        ("by Friday", None, None),
        ("Jan 8", None, None),
        ("by Friday, 8 January 2027", None, "2027-01-08"),
        ("2027年1月8日前", None, "2027-01-08"),
    ],
)
def test_the_day_of_the_meeting_decides(words, held, due):
    assert dues.count(words, held and date.fromisoformat(held)) == (due and date.fromisoformat(due))


def test_no_mix_of_words_gives_a_day_before_the_meeting_or_a_phrase_that_was_not_said():
    chance = random.Random(8)
    pieces = [*"|".join([*COUNTED.values(), OPEN]).split("|"), "0", "99", "十", "月", "号", "the", "of", "İ", "\n"]
    for _ in range(500):
        said = chance.choice(["", " ", ", "]).join(chance.sample(pieces, 3))
        held = WEDNESDAY + timedelta(chance.randrange(800))
        for words in dues.find(said):
            assert words in said
            assert (dues.count(words, held) or held) >= held
