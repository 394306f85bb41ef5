"""What people type or paste to add a connector, made into settings. Its secrets are taken out on the way."""

import base64
import os
import re
import shlex
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from app.base.language import tr
from app.base.problem import Problem
from app.connectors import secrecy
from app.connectors.server import presets
from app.protocol.connectors import TOKEN

LONGEST = 100_000
VARIABLE = r"\$\{[^}]*\}|\$[A-Z_][A-Z_\d]*|%[A-Z_][A-Z_\d]*%|\{\{[^}]*\}\}|<[^<>]*>"
PLACEHOLDER = re.compile(
    rf"(?:\w+ )?(?:{VARIABLE}|(?i:(?:[\w-]*[_ -])?your[_ -][\w -]*|[\w -]*[_ -]here|[x.*…]*)"
    r"|.*(?:你的|您的|填写|替换).*)"
)
HOME = re.compile(r"^(?:\$\{(?:HOME|userHome|env:HOME)\}|\$HOME|%USERPROFILE%)")
NO_ARGUMENTS = tr(
    "Its command holds what looks like a secret, which every program on this computer could read there. Most "
    "servers take it from a variable too: put it under `env`. If it is no secret, write the command in "
    "config.toml."
)
NO_SSE = tr("It uses the retired SSE transport. Most servers have a newer address, which often ends in /mcp.")
SHAPE = tr('This is not the JSON of an MCP server. It should look like {"mcpServers": {"name": {"url": "https://…"}}}.')


@dataclass
class Draft:
    settings: dict[str, Any] = field(default_factory=dict)
    secrets: dict[str, str] = field(default_factory=dict)

    def set_url(self, url: str) -> None:
        parts = urlsplit(url.strip() if "://" in url else f"https://{url.strip()}")
        if unfilled := re.search(r"\$?\{[^}]*\}|<[^>]*>", parts.netloc + parts.path):
            raise Problem(tr("Its address still holds {unfilled}. Fill that in.", unfilled=unfilled[0]))
        if parts.path.rstrip("/").endswith("/sse"):
            raise Problem(NO_SSE)
        account, _, host = parts.netloc.rpartition("@")
        if account:
            self.add_header("Authorization", f"Basic {base64.b64encode(unquote(account).encode()).decode()}")
        query = parse_qsl(parts.query, keep_blank_values=True)
        plain = [(name, value) for name, value in query if not self._hidden(f"?{name}", value)]
        parts = parts._replace(netloc=host, query=parts.query if plain == query else urlencode(plain), fragment="")
        self.settings["url"] = parts.geturl()
        for name, preset in presets().items():
            if preset.url == parts.geturl().rstrip("/"):
                self.settings["preset"] = name
                del self.settings["url"]

    def add_header(self, name: str, value: str) -> None:
        if self.settings.get("auth") != "token" and secrecy.has_credentials_name(name):
            prefix, _, token = value.strip().partition(" ") if re.match(r"\s*\w+ +\S", value) else ("", "", value)
            self.settings |= {"auth": "token", "header": name, "prefix": prefix}
            self._keep(TOKEN, token)
        elif not self._hidden(name, value):
            self.settings.setdefault("headers", {})[name] = value

    def add_variable(self, name: str, value: str) -> None:
        if not self._hidden(name, value):
            self.settings.setdefault("env", {})[name] = value

    def set_command(self, words: list[str]) -> None:
        while words and (variable := re.fullmatch(r"(\w+)=(.*)", words[0], re.DOTALL)):
            self.add_variable(*variable.groups())
            words = words[1:]
        for at, word in enumerate(words[1:], 1):  # Docker takes the value from its own environment instead
            if words[at - 1] in ("-e", "--env") and "=" in word and re.search(r"docker|podman", words[0]):
                self.add_variable(*word.split("=", 1))
                words[at] = word.partition("=")[0]
        words = [HOME.sub("~", word) for word in words]
        if secrecy.in_arguments(words):
            raise Problem(NO_ARGUMENTS)
        if unfilled := next(filter(None, (re.search(r"\$\{[^}]*\}|^<[^<>]*>$|^YOUR_\w+$", it) for it in words)), None):
            raise Problem(
                tr(
                    "Its command still holds {unfilled}. Fill that in, or if it is a secret put it under `env`.",
                    unfilled=unfilled[0],
                )
            )
        self.settings["command"] = words

    def _hidden(self, name: str, value: str) -> bool:
        """Whatever is not clearly plain is a secret."""
        if not secrecy.is_plain(name, value):
            self.settings.setdefault("secrets", []).append(name)
            self._keep(name, value)
            return True
        return False

    def _keep(self, name: str, value: str) -> None:
        """One that only stands for a value is asked for later."""
        if not PLACEHOLDER.fullmatch(value.strip()[:200]):
            self.secrets[name] = value.strip()


def words_in(line: str) -> list[str]:
    try:
        return [word.strip('"') for word in shlex.split(line, posix=sys.platform != "win32")]
    except ValueError:
        raise Problem(tr("A quotation mark in the command is not closed.")) from None


def servers_in(text: str) -> Iterator[tuple[str, Any]]:
    """It may have comments and trailing commas, stand in a code fence, or lack its outer braces."""
    import json5

    if len(text) > LONGEST:
        raise Problem(
            tr("This is more than {longest:,} characters. Paste only the `mcpServers` part.", longest=LONGEST)
        )
    text = re.sub(r"(?m)^\s*```\w*\s*$", "", text.lstrip("\ufeff")).strip().rstrip(",")
    try:
        value = json5.loads(f"{{{text}\n}}" if text.startswith(('"', "'")) else text, allow_duplicate_keys=False)
    except (ValueError, RecursionError) as error:
        line = re.match(r"<string>:(\d+)", str(error))  # the rest of its words could repeat a secret
        cause = (
            tr("a name stands twice")
            if "Duplicate" in str(error)
            else tr("see line {line}", line=line[1])
            if line
            else tr("it is cut off")
        )
        cause = tr("it has curly quotation marks where straight ones belong") if re.search("[“”]", text) else cause
        raise Problem(tr("This is not valid JSON: {cause}.", cause=cause)) from None
    for key in ("mcp", "mcpServers", "servers", "context_servers"):
        value = value[key] if isinstance(value, dict) and key in value and not _is_server(value[key]) else value
    servers = {"": value} if _is_server(value) else value
    if not isinstance(servers, dict) or not any(map(_is_server, servers.values())):
        raise Problem(SHAPE)
    return iter(servers.items())


def draft_of(entry: Any) -> Draft:
    if not _is_server(entry):
        raise Problem(tr("It has neither a url nor a command."))
    if entry.get("disabled") or entry.get("enabled") is False or entry.get("isActive") is False:
        raise Problem(tr("It is switched off there."))
    if "sse" in (entry.get("type"), entry.get("transport")):
        raise Problem(NO_SSE)
    for key in ("envFile", "includeTools", "headersHelper"):
        if entry.get(key):
            raise Problem(
                tr("Deskhand has nothing like its `{key}`. Take that out, and write any values under `env`.", key=key)
            )
    draft, url, headers = Draft(), _url(entry), _texts(entry, "headers")
    variables = _texts(entry, "environment") | _texts(entry, "env")
    command, arguments = entry.get("command") or [], _list(entry, "args")
    words = [*(map(_text, command) if isinstance(command, list) else _program(command)), *arguments]
    if off := [*_list(entry, "disabledTools"), *_list(entry, "excludeTools")]:
        draft.settings["off"] = off
    if any(re.fullmatch(r"mcp-remote(@.*)?", word) for word in words):  # a bridge for assistants that know only stdio
        url = next((word for word in words if re.match("https?://", word)), "")
        for option, word in pairwise(words):
            if option == "--header":
                name, _, value = re.sub(r"\$\{(\w+)\}", lambda it: variables.get(it[1], it[0]), word).partition(":")
                headers[name.strip()] = value.strip()
    if url:
        draft.set_url(url)
        for name in sorted(headers, key=lambda name: name.lower() != "authorization"):
            draft.add_header(name, headers[name])
        if "preset" in draft.settings:
            draft.settings = {key: value for key, value in draft.settings.items() if key not in ("header", "prefix")}
        return draft
    for name, value in variables.items():
        draft.add_variable(name, value)
    draft.set_command(words)
    if folder := HOME.sub("~", _text(entry.get("cwd") or "")):
        if "${" in folder:
            raise Problem(tr("Its `cwd` still is {folder}. Fill that in.", folder=folder))
        draft.settings["folder"] = folder
    return draft


def _program(command: str) -> list[str]:
    """A path may hold spaces, and some write the first arguments after the program."""
    whole = re.match(r"[/~]|[A-Za-z]:\\", command) and not re.search(r" [-/~@]| [A-Za-z]:\\", command)
    return [command] if whole and not os.path.isfile(command.partition(" ")[0]) else words_in(command)  # noqa: PTH113


def _list(entry: dict[str, Any], key: str) -> list[str]:
    if not isinstance(values := entry.get(key) or [], list):
        raise Problem(tr("Its `{key}` are not a list.", key=key))
    return [_text(each) for each in values]


def _url(entry: dict[str, Any]) -> str:
    return next(
        (entry[key] for key in ("url", "serverUrl", "httpUrl", "baseUrl") if isinstance(entry.get(key), str)), ""
    )


def _is_server(entry: Any) -> bool:
    return isinstance(entry, dict) and bool(_url(entry) or isinstance(entry.get("command"), str | list))


def _texts(entry: dict[str, Any], key: str) -> dict[str, str]:
    if not isinstance(values := entry.get(key) or {}, dict):
        raise Problem(tr("Its `{key}` are not names with values.", key=key))
    return {name: _text(value) for name, value in values.items() if value is not None}


def _text(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
