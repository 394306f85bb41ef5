import random
from datetime import UTC, datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from app.base.problem import Problem
from app.protocol.schedules import Timing, When
from app.schedules.phrases import spotted, understood
from app.schedules.times import next_after, times_after

NOW = datetime.fromisoformat("2027-01-06T10:00:00+01:00")  # a Wednesday


def coming(words, after, zone="America/New_York", count=3):
    after = datetime.fromisoformat(after)
    when = understood(Timing(when=words, zone=zone), after)
    return [time.isoformat(timespec="minutes")[5:] for time in islice(times_after(when, after), count)]


@pytest.mark.parametrize(
    ("cron", "after", "times"),
    [
        ("0 9 * * 1", "2027-01-01T00:00Z", ["01-04T09:00-05:00", "01-11T09:00-05:00"]),
        ("0 9 * * 1-5", "2027-01-01T15:00Z", ["01-04T09:00-05:00", "01-05T09:00-05:00"]),
        ("0 9 * * 0", "2027-01-01T00:00Z", ["01-03T09:00-05:00"]),
        ("0 9 * * 7", "2027-01-01T00:00Z", ["01-03T09:00-05:00"]),
        ("0 9 13 * fri", "2027-01-07T00:00Z", ["01-08T09:00-05:00", "01-13T09:00-05:00", "01-15T09:00-05:00"]),
        ("0 8 * * *", "2027-03-13T00:00Z", ["03-13T08:00-05:00", "03-14T08:00-04:00"]),
        ("30 2 * * *", "2027-03-13T12:00Z", ["03-14T03:00-04:00", "03-15T02:30-04:00"]),
        ("0,30 2,3 * * *", "2027-03-13T12:00Z", ["03-14T03:00-04:00", "03-14T03:30-04:00", "03-15T02:00-04:00"]),
        ("30 1 * * *", "2027-11-06T12:00Z", ["11-07T01:30-04:00", "11-08T01:30-05:00"]),
        ("30 1 * * *", "2027-11-07T01:10-05:00", ["11-08T01:30-05:00"]),
        ("30 * * * *", "2027-11-07T01:00-04:00", ["11-07T01:30-04:00", "11-07T01:30-05:00", "11-07T02:30-05:00"]),
        ("30 * * * *", "2027-03-14T01:00-05:00", ["03-14T01:30-05:00", "03-14T03:30-04:00"]),
        ("every 24 hours", "2027-03-13T08:00-05:00", ["03-14T09:00-04:00"]),
    ],
)
@pytest.mark.peer_fault(6)
def test_cron_means_what_cron_means_across_both_changes(cron, after, times):
    assert coming(cron, after, count=len(times)) == times


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/Santiago", "Australia/Lord_Howe", "Asia/Shanghai"])
@pytest.mark.peer_fault(6)
def test_a_daily_time_falls_due_once_on_every_day_of_a_year_from_wherever_one_asks(zone):
    chance = random.Random(zone)
    for hour in (0, 1, 2, 3, 23):
        when = When(kind="cron", zone=zone, cron=f"{chance.randrange(60)} {hour} * * *")
        start = datetime(2026, 12, 31, 23, 59, 59, tzinfo=ZoneInfo(zone))
        times = list(islice(times_after(when, start), 365))
        assert len({time.date() for time in times}) == 365 and times[-1].year == 2027
        for before, time in zip(times, times[1:], strict=False):  # noqa: RUF007
            asked = before.astimezone(UTC) + timedelta(minutes=chance.randrange(130))
            assert next_after(when, asked).isoformat() == time.isoformat()


@pytest.mark.parametrize(
    ("words", "cron"),
    [
        ("every weekday at 8", "0 8 * * 1-5"),
        ("  Every  Weekday at 8:00 AM. ", "0 8 * * 1-5"),
        ("at 5:30pm on weekdays", "30 17 * * 1-5"),
        ("every Monday and Friday at 17.30", "30 17 * * 1,5"),
        ("Mondays, Wednesdays and Fridays at noon", "0 12 * * 1,3,5"),
        ("every Monday to Thursday at 9", "0 9 * * 1,2,3,4"),
        ("daily at 8 and 17", "0 8,17 * * *"),
        ("each morning at 7", "0 7 * * *"),
        ("every evening at 7", "0 19 * * *"),
        ("every Friday afternoon at 4", "0 16 * * 5"),
        ("every night at 2", "0 2 * * *"),
        ("every day at 12am", "0 0 * * *"),
        ("every weekend at 10", "0 10 * * 0,6"),
        ("every day 08:15", "15 8 * * *"),
        ("on the 1st of every month at 9", "0 9 1 * *"),
        ("the last day of the month at 18:00", "0 18 L * *"),
        ("monday mornings at 9", "0 9 * * 1"),
        ("on Friday afternoons at 4", "0 16 * * 5"),
        ("evenings at 6", "0 18 * * *"),
        ("@daily", "0 0 * * *"),
        ("*/15 9-17 * JAN mon-fri", "*/15 9-17 * jan mon-fri"),
    ],
)
def test_plain_words_become_cron(words, cron):
    assert understood(Timing(when=words, zone="Europe/Berlin"), NOW).cron.lower() == cron.lower()


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("tomorrow at 9", "01-07T09:00+01:00"),
        ("at 9", "01-07T09:00+01:00"),
        ("today at 4pm", "01-06T16:00+01:00"),
        ("on Wednesday at 9", "01-13T09:00+01:00"),
        ("in 20 minutes", "01-06T10:20+01:00"),
        ("in half an hour", "01-06T10:30+01:00"),
        ("every 2h", "01-06T12:00+01:00"),
        ("2027-07-01 09:00", "07-01T09:00+02:00"),
        ("2027-07-01T09:00:00Z", "07-01T11:00+02:00"),
        ("2027-03-28 02:30", "03-28T03:00+02:00"),
        ("this evening at 8", "01-06T20:00+01:00"),
        ("on 2027-07-01 at 9", "07-01T09:00+02:00"),
    ],
)
def test_plain_words_become_a_time(words, first):
    assert coming(words, NOW.isoformat(), "Europe/Berlin", 1) == [first]


@pytest.mark.parametrize(
    "words",
    [
        "", "soon", "every weekday", "every day", "every other Monday at 9", "every weekday at 8 except holidays",
        "every day at 25", "every day at 13pm", "every day at 8:15 and 9:30", "today at 9", "2020-01-01 09:00",
        "2027-02-30 09:00", "61 * * * *", "0 9 30 2 *", "* * * *", "* * * * * *", "every 0 minutes", "03/04 at 9",
        "every day at 8 Tokyo time", "in 999999999 weeks", "on weekdays at 8 look at the files", "this morning at 8",
        "every friday night at midnight", "tomorrow night at 12", "every evening at 12", "every day at 2 and 4pm",
    ],
)  # fmt: skip
def test_what_is_not_wholly_understood_is_refused(words):
    with pytest.raises(Problem):
        understood(Timing(when=words, zone="Europe/Berlin"), NOW)


def test_the_preview_prints_iso_times_with_their_offset(deskhand):
    def preview(zone, **options):
        return deskhand.json(
            "schedule", "preview", "30 2 * * *", "--zone", zone, "--after", "2027-03-27T02:30", "--count", 2, **options
        )

    assert preview("Europe/Berlin") == ["2027-03-28T03:00:00+02:00", "2027-03-29T02:30:00+02:00"]
    assert preview("UTC")[0] == "2027-03-28T02:30:00+00:00"
    assert "no time zone" in preview("Berlin", status=1)["error"]


@pytest.mark.parametrize(
    ("request_", "phrases"),
    [
        ("Each Thursday at 4:15pm, list the files", ["Each Thursday at 4:15pm"]),
        ("When a file lands in this folder, summarise it.", ["When a file lands in this folder"]),
        ("Remind me tomorrow at 9 to call the bank", ["tomorrow at 9"]),
        ("每周三下午3点总结", []),
    ],
)
def test_the_words_that_say_when_are_found_in_a_request(request_, phrases):
    assert spotted(request_, NOW) == phrases


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        ("每个工作日 8 点", "every weekday at 8"),
        ("每周一和周五 17：30", "every Monday and Friday at 17:30"),
        ("每周一、三下午两点和4点", "every Monday and Wednesday at 14 and 16"),
        ("周一到周五早上八点半", "every Monday to Friday at 8:30"),
        ("每周日二十点零五分", "every Sunday at 20:05"),
        ("每月 1 日 9:00", "on the 1st of every month at 9"),
        ("每月最后一天18点", "on the last day of every month at 18"),
        ("每晚10点", "every day at 22"),
        ("每半小时", "every 30 minutes"),
        ("20 分钟后", "in 20 minutes"),
        ("后天中午1点", "2027-01-08 13:00"),
        ("周四三点", "Thursday at 3"),
        ("下周四上午9点", "2027-01-14 09:00"),
        ("1月5日下午三点一刻", "2028-01-05 15:15"),
        ("有新文件时", "when a file lands"),
        ("收到来自张伟关于发票的邮件时", "when mail arrives from 张伟 about 发票"),
    ],
)
def test_a_time_in_chinese_means_what_its_english_does(chinese, english):
    assert understood(Timing(when=chinese, zone="Asia/Shanghai"), NOW) == understood(
        Timing(when=english, zone="Asia/Shanghai"), NOW
    )


@pytest.mark.parametrize(
    "words",
    [
        "每天",
        "每天晚上12点",
        "每天上午9点和3点",
        "每两周的周一9点",
        "每天25点",
        "2月30日9点",
        "收到来自张伟或李娜的邮件时",
    ],
)
def test_an_unclear_time_in_chinese_is_refused(words):
    with pytest.raises(Problem, match="is not clear"):
        understood(Timing(when=words, zone="Asia/Shanghai"), NOW)
