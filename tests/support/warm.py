"""The nursery's last import. It does once what each fork would do again."""

import gc
import inspect
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import MethodType

from pydantic import PydanticUserError

from app.agent import guard
from app.agent.tools import Effect, Scope, Tool
from app.base.sections import Section
from app.protocol.wire import Data


def _build(model):
    model.model_rebuild(raise_errors=False)
    for each in model.__subclasses__():
        _build(each)


def _tool_methods():
    for name, module in list(sys.modules.items()):
        for kind in vars(module).values() if name.startswith("app.") else ():
            if isinstance(kind, type) and kind.__module__ == name:
                for method in filter(inspect.iscoroutinefunction, vars(kind).values()):
                    takes_scope = next(iter(method.__annotations__.values()), None) is Scope
                    if takes_scope and method.__doc__ and not method.__name__.startswith("_"):
                        yield method


def _describe_tools():
    """A tool that is made of one of these methods starts with what it would work out on first use."""
    known, make = {}, Tool.__init__
    for method in _tool_methods():
        tool = Tool(Effect.READ, MethodType(method, object()))
        with suppress(PydanticUserError):  # it only begins like a tool
            known[method] = tool._arguments, tool._schema

    def make_described(tool, *parts, **named):
        make(tool, *parts, **named)
        if found := known.get(getattr(tool.prepare, "__func__", None)):
            vars(tool).update(_arguments=found[0], _schema=replace(found[1], spot=tool.spot, plain=tool.plain))

    Tool.__init__ = make_described


_build(Data)
_build(Section)
_describe_tools()
guard.matches(Path(), guard.KEY_STORES)
gc.freeze()  # or each fork would look through all that is loaded, and thereby copy it
