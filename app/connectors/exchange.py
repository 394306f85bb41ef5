"""One call that is under way. While its server waits for the person's answer, the task parks and the call stays."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

from app.agent.calls import Calls, digest
from app.agent.tools import Result, Scope
from app.base.background import Background
from app.protocol.forms import Form, Value
from app.protocol.tasks import Answer, Effect, Question

PATIENCE_SECONDS = 3600
MOST_QUESTIONS = 10
PROGRESS_SECONDS = 0.1
TOO_LATE = "\n[The server had stopped waiting when the person's answer came. Call it again to ask anew.]"


class Exchange:
    def __init__(
        self, scope: Scope, calls: Calls, title: str, work: Callable[["Exchange"], Coroutine[Any, Any, Result]]
    ) -> None:
        self._scope = scope
        self._calls = calls
        self._title = title
        self._start = work
        self._work: asyncio.Task[Result] | None = None
        self._open: deque[tuple[str, Question, asyncio.Future[Answer]]] = deque()
        self._stirred = asyncio.Event()
        self._spent = False
        self._asked = 0
        self._shown = 0.0

    @property
    def waits(self) -> bool:
        return bool(self._open)

    async def result(self) -> Result:
        """Called again after each answer, and for another attempt after a failure."""
        if self._work is None or self._spent:
            self._spent = False
            self._open.clear()
            self._work = Background().start(self._start(self))
            self._work.add_done_callback(lambda _: self._stirred.set())
        try:
            while not self._work.done():
                self._stirred.clear()
                while self._open:
                    name, question, answered = self._open[0]
                    if not answered.done():
                        answered.set_result(self._scope.run.ask(name, question))
                    self._open.popleft()
                await self._stirred.wait()
        except asyncio.CancelledError:
            self._spent = True
            self._work.cancel()
            await asyncio.wait([self._work])  # the server is told
            raise
        self._spent = True
        result = self._work.result()
        return result.model_copy(update={"text": result.text + TOO_LATE}) if self._open else result

    def abandon(self) -> None:
        if self._work:
            self._work.cancel()

    async def ask(self, words: str, form: Form) -> dict[str, Value] | None:
        """None is a no. It raises `TimeoutError` where no answer comes."""
        self._asked += 1
        if self._asked > MOST_QUESTIONS:
            raise TimeoutError
        name = f"{self._scope.step}/asks{self._asked}/{digest(words, form.model_dump())[:16]}"
        answered: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._open.append((name, Question(kind="form", reason=words, form=form, choices=["once", "no"]), answered))
        self._stirred.set()
        answer = await asyncio.wait_for(answered, PATIENCE_SECONDS)
        if answer.choice == "no":
            return None
        with self._calls.own_command("answer_server", Effect.SEND, to=form.connector, values=answer.values):
            return answer.values

    def progress(self, words: str, share: float | None) -> None:
        if not self._open and (now := time.monotonic()) - self._shown > PROGRESS_SECONDS:
            self._shown = now
            self._scope.run.progress(f"{self._title}: {words}" if words else self._title, share)
