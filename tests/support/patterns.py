"""A team's chat, and a scripted model that finds patterns of work in it."""

import json
import re
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from functools import partial


def pattern(sort, text, shown_by, replaces=None):
    """It is found in the messages that hold the words `shown_by`, and `replaces` the known one that holds those."""
    return {"sort": sort, "text": text, "shown_by": shown_by, "replaces": replaces}


convention, priority, request = (partial(pattern, sort) for sort in ("conventions", "priorities", "requests"))


def messages_in(asked):
    return asked["messages"][-1]["content"].partition('<document name="messages">')[2].partition("</document>")[0]


def noticing(*patterns):
    """For `model.otherwise`. A text must not repeat its message, and a request counts from its second message."""

    def reply(asked):
        if not (messages := messages_in(asked)):
            return "Done."
        known = asked["messages"][-1]["content"].partition("</notes>")[0]
        found = [
            {
                "sort": each["sort"],
                "text": each["text"],
                "messages": numbers,
                "same": next(iter(_numbers(known, each["text"])), None),
                "replaces": next(iter(_numbers(known, each["replaces"])), None),
            }
            for each in patterns
            if (numbers := _numbers(messages, each["shown_by"]))
        ]
        return json.dumps({"patterns": found})

    return reply


def export(messages, folder):
    """Writes pairs of author and text as a Slack export, four a working day."""
    ids = {name: f"U{number}0" for number, name in enumerate(dict(messages))}
    days = defaultdict(list)
    for at, (name, text) in enumerate(messages):
        sent = datetime(2026, 11, 2, 9, tzinfo=UTC) + timedelta(days=at // 20 * 7 + at // 4 % 5, hours=at % 4 * 2)
        days[sent.date()].append({"type": "message", "user": ids[name], "text": text, "ts": f"{sent.timestamp():.6f}"})
    files = {f"team/{day}.json": said for day, said in days.items()}
    files["users.json"] = [{"id": id, "name": id, "real_name": name} for name, id in ids.items()]
    files["channels.json"] = [{"id": "C10", "name": "team"}]
    (folder / "team").mkdir()
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content), encoding="utf-8")


def _numbers(lines, words):
    return [int(number) for number, text in re.findall(r"(?m)^(\d+)\. (.*)", lines) if words and words in text]
