"""Scripts the model that finds patterns of work in a team's chat."""

import json
import re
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


def _numbers(lines, words):
    return [int(number) for number, text in re.findall(r"(?m)^(\d+)\. (.*)", lines) if words and words in text]
