"""What a tool is: a typed function with a docstring that prepares an action. The gate decides whether that runs."""

import inspect
import os
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, create_model

from app.agent.grants import ATTACHMENT, folders, meant_folders
from app.agent.guard import Guard, inside
from app.agent.naming import spelt_out
from app.agent.run import Run
from app.agent.sites import Site
from app.base.problem import Problem
from app.base.retry import Passing
from app.models.model import FINDER as FINDER
from app.models.model import ToolSchema as ToolSchema
from app.protocol.account import Lack
from app.protocol.conversations import Made
from app.protocol.grants import READ, Grant
from app.protocol.messages import Marks, Picture
from app.protocol.tasks import Effect, Outcome, Target
from app.protocol.wire import Data

Texts = Annotated[Sequence[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]
"""An argument that takes a list, where a model may give one text."""


class Result(Data):
    """What a call gave, as the model and the person get it."""

    text: str
    outcome: Outcome = "allowed"
    title: str = ""
    marks: Marks = Marks(outside_text=True)
    state: str = ""
    """The state in which an effect left its targets. See `Action.state`."""
    repeated: Effect | None = None
    """Set where this is the recorded result of an earlier call with that effect."""
    pictures: list[Picture] = []
    refused: bool = False
    """The other side said that the person may not have this, so the task does not ask it again."""
    forbidden: bool = False
    """By the company's policy, which the text tells the person."""
    needs_sign_in: bool = False
    """Only of an optional call, since any other waits for the person instead."""
    trouble: Literal["passing", "unreached"] | None = None
    """Of a failure: the same call may work a moment later, or no call to that side would work now."""
    after: float | None = None
    """The seconds that the other side asks for."""
    offers: list[str] = []
    """Tools whose schemas the model is given from now on."""
    files: list[Made] = []
    """Each is shown to the person as a card."""
    id: int = 0
    """By which it is read back. The gate sets it."""


@dataclass(frozen=True)
class Action:
    """A prepared call. Nothing has happened yet."""

    title: str
    """In a few words, such as "Read notes.txt"."""
    targets: Sequence[Target]
    run: Callable[[], Awaitable[Result]]
    preview: str = ""
    diff: bool = False
    state: str = ""
    """The targets' present state, where the tool can tell. A change of it lapses an approval and ends a duplicate."""
    surroundings: str = ""
    """In place of `state` where a change should end a duplicate, but is no reason to ask again."""
    key: object = None
    """What besides its targets makes two calls the same, without timestamps and the like. Unset, all arguments do."""
    touches: Sequence[Target] = ()
    """What it may read or change besides its targets, for keeping calls in order."""
    writes: Sequence[Path] | None = None
    """The files and folders that it may change, where its targets do not say that exactly."""
    takes: Sequence[Path] | None = None
    """Those whose content it needs. Unset, they are the files among its targets."""
    about: str = ""
    """What the card says of it, in place of the general reason for asking."""
    obstacle: str = ""
    """Why it cannot run now. It is not raised, since a repeat of a finished call meets one too."""
    undoable: bool = False
    effect: Effect | None = None
    """Where this call does less than its tool can, as an event without guests sends nothing."""
    for_the_task: bool = False
    """Its card says that a yes covers the task's further calls of this tool on these targets."""
    follows: str = ""
    """The approval that covers it too, as a search's does the links that it returns."""
    harmless_twice: bool = False
    """It only asks for something, so nobody is warned that another task has just sent the same."""
    seconds: float | None = None
    """Its time limit, where that is not the setting's."""
    abandon: Callable[[], None] | None = None
    """With this, `run` may ask the person. It is called again with the answer there, or else this is called."""

    @property
    def account(self) -> Target | None:
        """The connected account that it uses."""
        return next((each for each in (*self.targets, *self.touches) if each.kind == "account"), None)


@dataclass(frozen=True)
class Check:
    """What can be found out about an effect that was cut off."""

    happened: bool | None = None
    words: str = ""
    """The result if it happened, and else what the person should know."""
    files: Sequence[Made] = ()


class CutOff(Exception):
    """An effect was broken off, and nobody knows what came of it. Its text is for the person."""

    def __init__(self, words: str, passing: bool = False, after: float | None = None) -> None:
        super().__init__(words)
        self.again = Passing(words, after) if passing else None
        """What it means for a call that only reads."""


class GoesFurther(Exception):
    """The call would have to reach more than was approved, and has noted what. It is prepared and asked afresh."""


class WrongTool(Problem):
    """Others do this, and the model is given their schemas."""

    def __init__(self, words: str, offers: Sequence[str]) -> None:
        super().__init__(words)
        self.offers = list(offers)


class Misfit(Problem):
    """The arguments are not what the tool takes."""


class NoSuchTool(Problem):
    """The name is of no tool here or on a connector."""


class NeedsFolder(Problem):
    """The call means "this folder", and the person has named none."""


class NeedsSignIn(Problem):
    """The call has done nothing, and can be made again once the person has given what it lacks."""

    def __init__(self, words: str, lack: Lack) -> None:
        super().__init__(words)
        self.lack = lack


class NoAccess(Problem):
    """The other side says that the person may not have this. The text is its reason."""


@dataclass(frozen=True)
class Scope:
    """Where one call takes place."""

    run: Run
    step: str
    guard: Guard
    grants: list[Grant]
    output: Path
    room: int
    """About how many tokens the result may take."""
    local_only: bool = False
    site: Site = field(default_factory=Site)
    as_named: bool = False
    """The path is the person's own, as that of an attachment, so it never means the task's copy of the file."""
    named: list[Path] = field(default_factory=list)
    """What `path` has given so far."""

    @property
    def base(self) -> Path:
        """Where relative paths start."""
        return next(iter(folders(self.grants, standing=False)), self.output)

    def path(self, text: str) -> Path:
        """An attached file is also found by its name alone, and a file that exists in any folder that is meant."""
        attached = {each.target for each in self.grants if each.source == ATTACHMENT and each.allows == READ}
        named = sorted(path for path in attached if path and Path(path).as_posix().endswith(f"/{text}"))
        if len(named) > 1:
            raise Problem(f"Several attached files are called {text}. Name one: {', '.join(named)}.")
        text = self.spelt_out(text)
        bases = [self.base, *meant_folders(self.grants)]
        relative = not Path(text).anchor  # only the guard may look at any other, which could name a share
        base = next((each for each in bases if relative and os.path.lexists(each / text)), self.base)
        path = self.guard.resolve(named[0] if named else text, base)
        if not self.as_named and (own := self.site.place(path)) != path:
            path = self.guard.resolve(str(own))
        self.named.append(path)
        return path

    def spelt_out(self, text: str) -> str:
        return spelt_out(text, meant_folders(self.grants))

    def entry(self, text: str) -> Path:
        """As `path`, but a link means the link itself, which is what moving and deleting act on."""
        resolved, text = self.path(text), self.spelt_out(text)
        name = Path(text).name
        link = self.path(str(Path(text).parent)) / name if name not in ("", "..", "~") else resolved
        return link if link.is_symlink() else resolved

    def folders(self, text: str) -> list[Path]:
        """The folder that is named, or else those that "this folder" can mean."""
        if text.strip() not in ("", ".", "./"):
            return [self.path(text)]
        if found := meant_folders(self.grants):
            return [self.guard.resolve(str(folder)) for folder in found]
        raise NeedsFolder("The person named no folder.")

    def size(self, file: Path, found: os.stat_result) -> int:
        """Also where only a pointer lies here."""
        return self.site.unfetched(file) or found.st_size

    def carries_out(self, to: Path) -> bool:
        """Whether a file must be whole to be put there. Within the task's own folder its pointer is enough."""
        return not (self.site.folder and inside(to, self.site.folder))

    def shown(self, path: Path) -> str:
        """The shortest form that leads back to the same file."""
        return str(path.relative_to(self.base) if self.base in path.parents else path)


@dataclass(frozen=True)
class Tool:
    """`prepare` takes a `Scope` and then the call's arguments. Its name and docstring are what the model sees."""

    effect: Effect
    prepare: Callable[..., Awaitable[Action]]
    check: Callable[[Scope, dict[str, Any]], Awaitable[Check]] | None = None
    """Looks at the world after a call with these arguments was cut off."""
    spot: Callable[[str], dict[str, list[str]]] | None = None
    """See `ToolSchema.spot`."""
    version: str = ""
    """Of a tool that can change. An approval is for one version."""
    undo: Callable[[dict[str, Any]], Awaitable[None]] | None = None
    """Takes back a change in an account, given its `way_back`. It may be called twice, and raises where it cannot."""
    undo_sends: bool = False
    """Other people get what `undo` changes."""
    described: Callable[[ToolSchema], ToolSchema] | None = None
    """For a schema that follows what is set up."""
    plain: Callable[[str], dict[str, Any] | None] | None = None
    """See `ToolSchema.plain`."""
    private: bool = False
    """Its arguments stay out of the audit log, from which nothing can be erased."""

    def fits(self, run: Run) -> bool:
        """Whether the model is offered it. Work that the person does not follow sets nothing up."""
        if run.reach == "read":
            return self.effect is Effect.READ
        return not (run.unattended and self.effect is Effect.CONFIGURE)

    @property
    def name(self) -> str:
        return self.prepare.__name__

    @property
    def description(self) -> str:
        return " ".join((self.prepare.__doc__ or "").split())

    @property
    def schema(self) -> ToolSchema:
        return self.described(self._schema) if self.described else self._schema

    @cached_property
    def _schema(self) -> ToolSchema:
        schema = self._arguments.model_json_schema()
        lean = _lean(schema, schema.pop("$defs", {}))
        return ToolSchema(self.name, self.description, lean, self.spot, plain=self.plain)

    def validate(self, arguments: dict[str, Any]) -> dict[str, Any]:
        try:
            return dict(self._arguments(**{name: value for name, value in arguments.items() if value is not None}))
        except ValidationError as error:
            mistakes = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
            raise Problem(f"The arguments do not fit {self.name}. {mistakes}.") from None

    @cached_property
    def _arguments(self) -> type[BaseModel]:
        _scope, *parameters = inspect.signature(self.prepare).parameters.values()
        fields: dict[str, Any] = {
            each.name: (each.annotation, ... if each.default is each.empty else each.default) for each in parameters
        }
        return create_model(self.name, __config__=ConfigDict(extra="forbid", coerce_numbers_to_str=True), **fields)


def _lean(schema: dict[str, Any], defined: dict[str, Any]) -> dict[str, Any]:
    """Every byte is paid for in every request, and not all providers follow a `$ref`."""
    if name := schema.get("$ref"):
        return _lean(defined[name.rpartition("/")[2]], defined)
    lean = {key: value for key, value in schema.items() if key not in ("title", "default", "anyOf")}
    if kinds := [_lean(each, defined) for each in schema.get("anyOf", ()) if each.get("type") != "null"]:
        lean |= kinds[0] if len(kinds) == 1 else {"anyOf": kinds}
    if "properties" in schema:
        lean["properties"] = {name: _lean(each, defined) for name, each in schema["properties"].items()}
    if "items" in schema:
        lean["items"] = _lean(schema["items"], defined)
    return lean
