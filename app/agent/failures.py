"""What a tool raised, as the call's result."""

import logging

from app.agent.guard import Refused
from app.agent.tools import CutOff, Misfit, NeedsSignIn, NoAccess, Result, WrongTool
from app.base.database import StorageProblem
from app.base.language import tr
from app.base.phrases import system_failure
from app.base.problem import Forbidden, Problem
from app.base.retry import Passing

log = logging.getLogger(__name__)

NO_ACCESS = "You do not have access to this.\n{}\nTell the person so, and do not try again or in another way."


def failure(error: Exception, reached: bool = True) -> Result:
    if isinstance(error, NoAccess):
        return Result(text=NO_ACCESS.format(error), outcome="denied", refused=True)
    result = Result(text=words_for(error), outcome="denied" if isinstance(error, Refused) else "failed")
    result.forbidden = isinstance(error, Forbidden)
    result.needs_sign_in = isinstance(error, NeedsSignIn)
    result.offers = error.offers if isinstance(error, WrongTool) else []
    if isinstance(error, Passing):
        result.trouble, result.after = "passing", error.after
    if not (reached or isinstance(error, Misfit)):
        result.trouble = "unreached"
    return result


def for_the_person(result: Result) -> str:
    """A failure's words, without what they tell a model."""
    before, after = NO_ACCESS.split("{}")
    return result.text.removeprefix(before).removesuffix(after)


def words_for(error: Exception) -> str:
    if isinstance(error, StorageProblem):
        raise error
    if isinstance(error, Problem | CutOff):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return system_failure(error)
    if isinstance(error, TimeoutError):
        return tr("It took longer than a call may take, and was ended. Ask for less at a time, or do without it.")
    log.error("A tool failed", exc_info=error)
    return tr("The tool failed unexpectedly ({name}).", name=type(error).__name__)
