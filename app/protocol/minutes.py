"""What was said in a meeting, and the minutes that are made of it."""

from datetime import date

from app.protocol.wire import Data


class Line(Data):
    """What one person said without a break."""

    seconds: float | None = None
    """Since the meeting began."""
    speaker: str | None = None
    """As transcribed."""
    text: str
    seams: list[int] = []
    """Where a new turn of the speaker begins, or another's words stand between in the file. No quote crosses one."""


class Participant(Data):
    name: str
    userid: str = ""
    """At Tencent Meeting. No other service knows it."""


class Material(Data):
    """What was shared in the meeting, or came of it, such as its recording."""

    title: str
    url: str


class Record(Data):
    title: str
    held: date | None = None
    """The day on which it began, in its own zone. It is never guessed."""
    series: str = ""
    """The same for all occurrences of a recurring meeting, where a service says so."""
    participants: list[Participant] = []
    """All speakers, and those who are known to have listened."""
    lines: list[Line]
    material: list[Material] = []
    notes: list[str] = []
    """Sentences for the person about what could not be had."""
    date_notes: list[str] = []
    """Those of them that say why `held` is open, and so lapse once the person gives it."""


class Decision(Data):
    text: str
    quote: str
    """Letter for letter from one line of the transcript."""
    seconds: float | None = None


class ActionItem(Decision):
    owner: str | None = None
    """A participant's name."""
    due: date | None = None
    due_words: str = ""
    """As they were said, such as "by Friday". They stay where no day can be counted from them."""


class Minutes(Data):
    decisions: list[Decision] = []
    actions: list[ActionItem] = []
    notes: list[str] = []
