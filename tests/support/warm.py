"""The nursery's last import. It does once what each fork would do again."""

import gc

from app.base.sections import Section
from app.protocol.wire import Data


def _build(model):
    if not model.__pydantic_generic_metadata__["parameters"]:
        model.model_rebuild(raise_errors=False)
    for each in model.__subclasses__():
        _build(each)


_build(Data)
_build(Section)
gc.freeze()  # or each fork would look through all that is loaded, and thereby copy it
