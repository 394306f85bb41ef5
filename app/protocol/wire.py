"""JSON-RPC 2.0, one message a line. Each request is a class that names its method and its result."""

import json
from functools import cache
from types import GenericAlias
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, TypeAdapter

VERSION = 6
LONGEST_MESSAGE = 128 * 2**20

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
PROBLEM = 1
"""The error's message is written for the person."""

Result = TypeVar("Result")


class Data(BaseModel):
    """Validators are built on first use, which keeps start-up short.

    Values stay out of pydantic's cache of strings, which would fill up with the ids of tasks that are over.
    """

    model_config = ConfigDict(defer_build=True, cache_strings="keys", ser_json_bytes="base64", val_json_bytes="base64")


class Request(Data, Generic[Result]):
    method: ClassVar[str]

    if not TYPE_CHECKING:
        # pydantic would make one more class for each result, which no field needs.
        __class_getitem__ = classmethod(GenericAlias)

    @classmethod
    def result(cls) -> TypeAdapter[Result]:
        return _adapter(get_args(vars(cls)["__orig_bases__"][0])[0])

    def line(self, number: int) -> bytes:
        """Raises `ValueError` for half a character or NaN. The daemon could not tell whose line it refuses."""
        message = {"jsonrpc": "2.0", "id": number, "method": self.method, "params": self.model_dump(mode="json")}
        return json.dumps(message, separators=(",", ":"), ensure_ascii=False, allow_nan=False).encode() + b"\n"


class Hello(Request[int]):
    """The first request of a connection. Both sides give their version."""

    method = "hello"
    version: int = VERSION


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    """Building one takes far longer than answering most requests."""
    adapter = TypeAdapter(shape)
    adapter.rebuild()  # now, so that no other thread finds it half built
    return adapter


def encode(**members: Any) -> bytes:
    return json.dumps({"jsonrpc": "2.0", **members}, separators=(",", ":")).encode() + b"\n"
