"""Slack's Web API: each call is paced, goes out once, and ends in its data or a `Failure`."""

import asyncio
import os
import ssl
import time
from collections.abc import Callable
from typing import Any
from urllib.error import URLError
from urllib.parse import urlsplit

import truststore
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import asked_wait
from app.base.web import is_private, is_untrusted
from app.protocol.servers import Failure, Kind
from app.protocol.slack import CURSOR_EXPIRED
from app.servers.pace import Limit, Pace

SECONDS = 20
USUAL_PAUSE = 30
PAGE = 200
MOST_PAGES = 200
RESUMES_SECONDS = 600
LIMITS = {
    "auth.test": Limit(100, 60),
    "chat.postMessage": Limit(1, 1),
    "conversations.history": Limit(50, 60),
    "conversations.replies": Limit(50, 60),
    "reactions.get": Limit(50, 60),
    "users.conversations": Limit(50, 60),
    "users.info": Limit(100, 60),
    "users.list": Limit(20, 60),
}
KINDS: dict[Kind, str] = {
    "unknown": "fatal_error internal_error request_timeout",
    "passing": "service_unavailable team_added_to_org org_login_required",
    "token": "not_authed invalid_auth token_expired token_revoked account_inactive not_allowed_token_type",
    "refused": "missing_scope not_in_channel channel_not_found no_permission is_archived restricted_action "
    "ekm_access_denied access_denied restricted_action_read_only_channel restricted_action_thread_only_channel",
    "too long": "msg_too_long msg_blocks_too_long",
}
ADVICE = {
    "not_in_channel": tr("Join the channel, or invite the app to it."),
    "channel_not_found": tr("There is no such channel, or it is private and you or the app are not in it."),
    "is_archived": tr("The channel is archived."),
    "invalid_cursor": CURSOR_EXPIRED,
    "message_not_found": tr("The message has been deleted, or never was."),
    "missing_scope": tr("Give your Slack app the scope {needed}, and install it again."),
}

Page = dict[str, Any]


class NoMetadata(Problem):
    """Slack takes none with this token or from this app, and has posted nothing."""


class Api:
    def __init__(self, token: str, pace: Pace) -> None:
        url = os.environ.get("SLACK_API_URL") or WebClient.BASE_URL
        if not is_private(url):
            raise Problem(tr("SLACK_API_URL must begin with https://."))
        if not (token.isascii() and token.isprintable()):
            raise Failure("token", tr("That is no Slack token: it holds a line break or an unusual character."))
        self._token, self._pace = token, pace
        # The SDK's own handler would post again after a broken connection.
        self._client = WebClient(token, url, SECONDS, truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT), retry_handlers=[])
        self._client.proxy = None  # so that urllib chooses, which knows the system's proxy and its exceptions
        if url.startswith("http:"):
            os.environ["no_proxy"] = urlsplit(url).hostname or ""
        self._paused: dict[str, tuple[float, str, list[Page]]] = {}
        """Listings that a rate limit has interrupted: when, the next cursor, and what they had found."""

    async def call(self, method: str, **arguments: Any) -> Page:
        posts = method == "chat.postMessage"
        what, limit = f"{self._token} {method} {arguments['channel'] if posts else ''}", LIMITS[method]
        await self._pace.wait(what, limit)
        if posts:
            self._paused.clear()  # they would miss this post
        given = {name: value for name, value in arguments.items() if value != ""}
        body: dict[str, Any] = {"json" if posts else "params": given}
        try:
            reply = await asyncio.to_thread(self._client.api_call, method, **body)
        except SlackApiError as error:
            response = error.response
            data = response.data if isinstance(response.data, dict) else {}
            if response.status_code == 429 or data.get("error") in ("ratelimited", "rate_limited"):
                headers = {name.lower(): value for name, value in response.headers.items()}
                raise self._pace.hold(what, limit, asked_wait(headers) or USUAL_PAUSE) from None
            if data.get("error") in ("metadata_must_be_sent_from_app", "invalid_metadata_schema"):
                raise NoMetadata(tr("Slack answers {error}.", error=data["error"])) from None
            raise _failure(response.status_code, data) from None
        except URLError as error:  # urllib raises this only until the request has gone out whole
            if is_untrusted(error):
                raise Problem(tr("This computer does not trust Slack's certificate. Ask your administrator.")) from None
            raise Failure("passing", tr("Slack cannot be reached. Check your connection.")) from None
        except Exception:
            raise Failure("unknown", tr("Slack gave no answer.")) from None
        return dict(reply.data) if isinstance(reply.data, dict) else {}

    async def find(
        self, method: str, member: str, wanted: Callable[[Page], bool] = bool, about: str = "", **arguments: Any
    ) -> list[Page]:
        """From all pages. Some apps get one a minute, so a call that is repeated goes on where it had to stop.

        `about` tells searches apart that differ only in what is `wanted`.
        """
        name, now = repr((method, about, arguments)), time.monotonic()
        self._paused = {each: it for each, it in self._paused.items() if now - it[0] < RESUMES_SECONDS}
        _, cursor, found = self._paused.pop(name, (now, "", []))
        for _ in range(MOST_PAGES):
            try:
                page = await self.call(method, cursor=cursor, limit=PAGE, **arguments)
            except Failure as failure:
                if failure.after:
                    self._paused[name] = time.monotonic(), cursor, found
                elif CURSOR_EXPIRED in str(failure):  # the next call begins at the first page
                    failure.kind = "passing"
                raise
            found += filter(wanted, page[member])
            if not (cursor := next_cursor(page)):
                return found
        raise Problem(
            tr(
                "Slack has more than {most_pages} pages of {member}, which are too many to look through.",
                most_pages=MOST_PAGES,
                member=member,
            )
        )


def next_cursor(page: Page) -> str:
    """Empty after the last page. A short or empty page need not be that."""
    return str((page.get("response_metadata") or {}).get("next_cursor") or "")


def _failure(status: int, data: Page) -> Failure:
    code = str(data.get("error", ""))
    if not code.isidentifier():  # a gateway's page
        return Failure(
            "failed" if 400 <= status < 500 else "unknown",
            tr("Slack's answer cannot be read (HTTP {status}).", status=status),
        )
    usual: Kind = "unknown" if status >= 500 else "failed"
    kind = next((kind for kind, codes in KINDS.items() if code in codes.split()), usual)
    advice = tr("Enter a new token.") if kind == "token" else ADVICE.get(code, "")
    return Failure(
        kind,
        tr(
            "Slack answers {code}. {format}",
            code=code,
            format=advice.format(needed=data.get("needed", tr("that this needs"))),
        ).strip(),
    )
