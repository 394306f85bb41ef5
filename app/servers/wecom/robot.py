"""The group robot. Its address holds its key, so no error here repeats one."""

import json
from collections.abc import Awaitable, Callable

import httpx2

from app.base import web
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import asked_wait
from app.protocol.servers import GROUPS, Failure, group_name, robot_address, robot_key
from app.servers.pace import Limit, Pace
from app.servers.wecom.errors import GONE, PAUSE, TOO_OFTEN, failure_of

SECONDS = 20
LIMIT = Limit(20, 60)
FORMS = {"text": 2048, "markdown": 4096}
"""The most bytes of each. The first that fits is taken."""
NOT_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError)


def groups_in(text: str) -> dict[str, str]:
    try:
        return {group_name(name): robot_address(address) for name, address in json.loads(text or "{}").items()}
    except (ValueError, TypeError, AttributeError):
        raise Problem(f'Write {GROUPS} as JSON: {{"NAME": "WEBHOOK ADDRESS"}}.') from None


class Robots:
    def __init__(self, stored: Callable[[], Awaitable[str]], pace: Pace, secrets: set[str]) -> None:
        self._stored, self._pace, self._secrets = stored, pace, secrets

    async def groups(self) -> dict[str, str]:
        groups = groups_in(await self._stored())
        self._secrets.update(map(robot_key, groups.values()))
        return groups

    async def post(self, group: str, text: str) -> None:
        address, size = await self._address(group), len(text.encode())
        if not (form := next((form for form, most in FORMS.items() if size <= most), None)):
            raise Failure(
                "too long",
                tr(
                    "The message has {size:,} bytes, and WeCom takes {values:,}.", size=size, values=max(FORMS.values())
                ),
            )
        key = robot_key(address)
        await self._pace.wait(key, LIMIT)
        response = await _sent(address, {"msgtype": form, form: {"content": text}})
        try:
            reply = response.json()
            code = reply["errcode"]
        except (ValueError, LookupError, TypeError):
            reply, code = {}, None
        if response.status_code == 429 or code in TOO_OFTEN:
            raise self._pace.hold(key, LIMIT, asked_wait(response.headers) or PAUSE)
        if code is None:
            words = tr("WeCom's answer cannot be read (HTTP {status_code}).", status_code=response.status_code)
            raise Failure("failed" if response.is_client_error else "unknown", words)
        if code != 0:
            failure = failure_of(reply)
            raise Problem(f"{GONE} ({code})") if failure.kind == "token" else failure  # no sign-in mends a robot

    async def _address(self, group: str) -> str:
        groups, name = await self.groups(), group_name(group)
        alike = [each for each in groups if each.casefold() == name.casefold()]
        if name not in groups and len(alike) != 1:
            known = (
                tr("These are set up: {names}.", names=", ".join(groups))
                if groups
                else tr("Add it with its webhook address.")
            )
            raise Problem(tr("There is no WeCom group called {name}. {known}", name=name, known=known))
        return groups.get(name) or groups[alike[0]]


async def _sent(address: str, message: dict[str, object]) -> httpx2.Response:
    try:
        client = httpx2.AsyncClient(timeout=httpx2.Timeout(SECONDS, connect=web.CONNECT_SECONDS), **web.options())
    except (ValueError, ImportError, httpx2.InvalidURL):
        raise Problem(tr("The address of your proxy cannot be used. Check HTTPS_PROXY and ALL_PROXY.")) from None
    try:
        async with client:
            return await client.post(address, json=message)
    except NOT_SENT as error:
        if web.is_untrusted(error):
            raise Problem(tr("This computer does not trust WeCom's certificate. Ask your administrator.")) from None
        raise Failure("passing", tr("WeCom cannot be reached. Check your connection.")) from None
    except httpx2.HTTPError:
        raise Failure("unknown", tr("WeCom gave no answer.")) from None
