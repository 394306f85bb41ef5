"""A task's way to the models: who is asked, how often, who steps in, and what it may cost."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from app.agent import context
from app.agent.department import Covered, Department
from app.agent.passages import tokens
from app.agent.patience import patiently
from app.agent.purse import Overdrawn, Purse, payer_of
from app.agent.rulebook import Rulebook
from app.agent.run import Declined, Diverged, Run
from app.base.database import StorageProblem
from app.base.language import tr
from app.base.problem import Forbidden, Problem
from app.base.prompts import prompt
from app.base.retry import ATTEMPTS, MOST_SECONDS, Passing
from app.models.choice import Models
from app.models.model import Broken, Model, Overflow, Prompt, Untrue
from app.models.needs import READ, Need
from app.models.profile import LEVELS, Profile
from app.models.routing import NO_LOCAL_MODEL, Choice, Router, Wish
from app.protocol.messages import Message, Usage

Make = Callable[[Model], Awaitable[Prompt]]
CLASSES = {"simple": "light", "normal": "middle", "hard": "strong"}
CLASS_WORDS = {"simple": tr("simple"), "normal": tr("normal"), "hard": tr("hard")}


class Shown(Problem):
    """The person has seen a part of the reply, so no model is asked again by itself."""


class Unfit(Overflow):
    """A prompt that was made for another model."""


@dataclass(frozen=True)
class Switchboard:
    """What all routes share."""

    models: Models
    router: Router
    purse: Purse
    department: Department
    rules: Rulebook


class Route:
    def __init__(self, board: Switchboard, run: Run, wish: Wish) -> None:
        self._board = board
        self._run = run
        self.wish = wish
        self.model: Model
        """The one that was asked last, or will be first."""

    async def begin(self) -> None:
        problems: list[Problem] = []
        for choice in self._choices():
            try:
                self.model = await self._board.models.get(choice.profile)
                return
            except Problem as problem:
                problems.append(problem)
        raise problems[0]

    async def classify(self, text: str) -> None:
        """Asks the light model, if there is one. Without its answer the rules stand."""
        name = self._board.models.settings().routing.classifier
        if not name or self.wish.need.sure or not text or not self._board.router.is_auto(self.wish.wanted):
            return

        async def make(_: Model) -> Prompt:
            return Prompt([Message(role="user", text=prompt("classify", text=text[: 2 * READ]))])

        async def ask() -> str:
            with suppress(Problem):
                choice = Choice(self._board.models.profile(name), tr("it says how hard the task is"))
                return (await self._ask("class", choice, make, tr("Choosing a model"), False, False)).text.lower()
            return ""

        said = await self._run.step("class", str, ask)
        if len(words := [word for word in CLASSES if word in said]) == 1:
            need = {
                "level": CLASSES[words[0]],
                "reason": tr("{name} takes it for {hard} work", name=name, hard=CLASS_WORDS[words[0]]),
            }
            self.wish = replace(self.wish, need=self.wish.need.model_copy(update=need))

    def step_up(self, step: str, reason: str) -> bool:
        """Says whether a stronger model answers from now on."""

        def level() -> str:
            wish = replace(self.wish, local_only=self._run.marks.local_only)
            stronger = self._board.router.stronger(wish, self.model.profile)
            is_new = stronger and stronger.rank > LEVELS.index(wish.need.level)  # or it was wanted, and did not answer
            return stronger.settings.level if stronger and is_new else ""

        if found := self._run.value(f"{step}/up", level):
            need = Need.model_validate(
                {**dict(self.wish.need), "level": found, "reason": tr("it stepped up, since {reason}", reason=reason)}
            )
            self.wish = replace(self.wish, need=need)
        return bool(found)

    async def reply(self, step: str, make: Make, doing: str, shown: bool, same: bool = False) -> Message:
        """With `same`, only the model that is being asked, for which the prompt was made."""
        overdrawn: Overdrawn | None = None
        problems: list[Problem] = []
        line = [Choice(self.model.profile)] if same else self._choices()
        while line:
            choice = line.pop(0)
            try:
                return await self._ask(step, choice, make, doing, shown, may_park=not line)
            except Overdrawn as found:
                if same:
                    raise
                overdrawn = overdrawn or found
                line = self._cheaper(choice.profile)
            except Problem as problem:
                fits_another = isinstance(problem, Unfit) and line
                if isinstance(problem, Shown | Overflow | Declined | Diverged | StorageProblem) and not fits_another:
                    raise
                if same or not (line or problems):
                    raise
                self._board.router.rest(choice.profile, problem.after if isinstance(problem, Passing) else None)
                problems.append(problem)
        if overdrawn:
            self._board.purse.ask(self._run, step, overdrawn)
        asked = [each.after for each in problems if isinstance(each, Passing) and (each.after or 0) > MOST_SECONDS]
        unused = [name for number in range(1, ATTEMPTS) if not self._run.recorded(name := f"{step}/later{number}")]
        if asked and unused:  # none of the others could step in
            self._run.sleep(unused[0], min(filter(None, asked)))
        kind = Forbidden if any(isinstance(each, Forbidden) for each in problems) else Problem
        raise kind("\n".join(dict.fromkeys(map(str, problems))))

    def _choices(self) -> list[Choice]:
        wish = replace(self.wish, local_only=self._run.marks.local_only)
        return self._board.router.choices(wish, partial(self._board.purse.tight, self._run))

    def _cheaper(self, than: Profile) -> list[Choice]:
        wish = replace(self.wish, local_only=self._run.marks.local_only)
        choices = self._board.router.choices(wish, lambda _: tr("the budget would not cover this step"))
        return [each for each in choices if each.profile.is_cheaper_than(than)]

    async def _ask(self, step: str, choice: Choice, make: Make, doing: str, shown: bool, may_park: bool) -> Message:
        run = self._run
        self._check(choice.profile)
        run.progress(doing or tr("Thinking"))
        model = self.model = await self._board.models.get(choice.profile)
        made = await make(model)
        size = await asyncio.to_thread(context.size, made)
        if size > model.window and not model.slow:
            raise Unfit(
                tr(
                    "This is more than {name} can take in at once. Send less, or choose another model.",
                    name=choice.profile.name,
                )
            )
        returned = [each.opaque for each in made.messages if each.source == model.profile.source]
        size += tokens(json.dumps(returned, ensure_ascii=False)) if any(returned) else 0  # reasoning is paid for again
        call = partial(self._covered, model, choice.why, made, size, doing, shown)
        message = await patiently(run, f"{step}/{choice.profile.name}", call, may_park)
        toolless = tr("it takes no tools") if made.tools and not model.profile.settings.tools else ""
        why = "; ".join(filter(None, [choice.why, message.why, toolless]))
        return message.model_copy(update={"after": made.after, "why": why})

    async def _covered(self, model: Model, why: str, made: Prompt, size: int, doing: str, shown: bool) -> Message:
        async with self._board.department.covering(self._run, model.profile, size, made.max_tokens) as covered:
            return await self._call(model, why, made, size, doing, shown, covered)

    async def _call(
        self, model: Model, why: str, made: Prompt, size: int, doing: str, shown: bool, covered: Covered
    ) -> Message:
        run, purse, written = self._run, self._board.purse, list[str]()

        def on_text(text: str) -> None:
            written.append(text)
            if shown:
                run.write(text)

        def on_progress(words: str, share: float | None) -> None:
            run.progress(f"{doing}: {words}" if doing else words, share)

        run.progress(doing or tr("Thinking"))
        allowance = await purse.allow(run, model.profile, size, covered.tokens)
        self._check(model.profile)
        with purse.spending.call(payer_of(run), model.profile, why, Usage(input=size), allowance.most) as bill:
            covered.bill = bill
            try:
                message = await model.reply(replace(made, max_tokens=allowance.tokens), on_text, on_progress)
            except (Problem, asyncio.CancelledError) as error:
                began = written or isinstance(error, Broken | Untrue | asyncio.CancelledError)
                bill.usage = Usage(input=size, output=tokens("".join(written))) if began else None
                if isinstance(error, Untrue):
                    run.take_draft()
                if isinstance(error, Problem) and shown and "".join(written).strip():
                    self._board.router.rest(model.profile)
                    raise Shown(str(error)) from None
                raise
            guess = tokens(message.text + "".join(call.arguments for call in message.calls))
            bill.usage, bill.estimated = message.usage or Usage(input=size, output=guess), not message.usage
        return message

    def _check(self, profile: Profile) -> None:
        """Since the model was chosen, the policy may have changed, or another task have read something local."""
        self._board.rules.check_work()
        self._board.models.check_allowed(profile)
        if self._run.marks.local_only and not profile.settings.local:
            raise Problem(NO_LOCAL_MODEL)
