"""Lets new mail start a schedule."""

from functools import cache

from app.schedules.inboxes import News
from app.schedules.runs import Runs
from app.systools.accounts.accounts import Accounts
from app.systools.bench import Bench


def watch_mail(bench: Bench, accounts: Accounts, runs: Runs) -> None:
    """The code for mail is imported with the first such schedule."""

    @cache
    def news() -> News:
        from app.systools.mail import news, post

        return news.News(post.Post(bench, accounts))

    def allowed() -> News:
        bench.calls.rules.check_tool("read_mail")
        return news()

    runs.inboxes.news = allowed
