"""From what a model gives as a deadline to the words that were said, of which alone a day is counted."""

from collections.abc import Sequence
from datetime import date

from app.protocol.minutes import Record
from app.workflows.meetings import dues
from app.workflows.meetings.minutes.quotes import Quote, Quotes, overlap

ANY_DAY = date(2000, 1, 2)
"""Where the meeting's is not known, this Sunday tells whether two deadlines are one."""
REPLIES = 2


def deadline(given: str, quote: Quote, near: range, others: Sequence[Quote], quotes: Quotes, record: Record) -> str:
    """Empty where none was said. `others` show other actions, whose deadlines are not this one's."""
    lines = sorted(near, key=lambda at: (abs(at - quote.line), at < quote.line))
    own, held = quotes.span(quote), record.held or ANY_DAY

    def said(words: str, at: int) -> list[range]:
        """Nearest to the quote first."""
        taken = [quotes.span(each) for each in others if each.line == at != quote.line]
        places = (place for place in quotes.places(words, at) if not any(overlap(place, it) for it in taken))
        return sorted(places, key=lambda place: max(own.start - place.stop, place.start - own.stop, 0))

    def whole(place: range, at: int) -> str:
        """A model that gives "Friday" for "next Friday", or 周三 for 下周三, would move the day."""
        text = record.lines[at].text
        around = [place, *(each for each in dues.spans(text) if overlap(each, place))]
        return text[min(each.start for each in around) : max(each.stop for each in around)].strip()

    def phrases(at: int, within: range | None = None) -> list[str]:
        places = (place for each in dues.deadlines(record.lines[at].text) for place in said(each, at)[:1])
        return [whole(place, at) for place in places if within is None or overlap(place, within)]

    for at in lines:
        if places := said(given, at):
            return whole(places[0], at)
    if day := dues.count(given, held):  # it is reworded, or written as a date
        for at in lines:
            if alike := [each for each in phrases(at) if dues.count(each, held) == day]:
                return alike[0]
    # A model is not told the meeting's date and counts wrongly. The quote's deadline stands, unless a reply differs.
    quoted = phrases(quote.line, own)
    replies = [each for at in near if 0 < at - quote.line <= REPLIES for each in phrases(at)]
    return quoted[0] if len(quoted) == 1 == len({dues.count(each, held) for each in (*quoted, *replies)}) else ""
