"""Importing this builds every validator of the product that is loaded, which each forked daemon would do again."""

from app.base.sections import Section
from app.protocol.wire import Data


def _build(model):
    if not model.__pydantic_generic_metadata__["parameters"]:
        model.model_rebuild(raise_errors=False)
    for each in model.__subclasses__():
        _build(each)


_build(Data)
_build(Section)
