"""Reading a report in few words."""

from app.protocol.report import GetReport

PRICED = 'price = { currency = "EUR", input = 10, output = 50 }\n'


def price_the_model(deskhand, more=""):
    """1,000 tokens in and 200 out then cost 0.02 EUR."""
    deskhand.paths.settings.write_text(deskhand.paths.settings.read_text() + PRICED + more)


def outcomes(deskhand):
    return outcomes_in(deskhand.call(GetReport()))


def outcomes_in(report):
    """By sort, those that there are."""
    counted = {sort: {name: n for name, n in each.quality if n} for sort, each in report.sorts.items()}
    return {sort: counts for sort, counts in counted.items() if counts}


def starters(deskhand):
    return {name: n for name, n in deskhand.call(GetReport()).adoption if n and name.startswith("by_")}
