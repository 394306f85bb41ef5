"""A daemon that kills itself once at each of some places on a task's way through its project."""

import os
import signal
from functools import wraps
from importlib import import_module

PLACES = {
    "with a new checkout": ("app.projects.projects:Projects.checkout", "after"),
    "before the push": ("app.projects.sync.store:Store.commit", "before"),
    "after the push": ("app.projects.sync.store:Store._adopt", "before"),
    "after the save": ("app.projects.work.saving:Saving._saved", "after"),
    "before its end": ("app.projects.work.leaving:Leaving.leave", "after"),
    "before giving back": ("app.projects.projects:Projects.release_task", "before"),
}


def die_at(place):
    name, when = PLACES[place]
    module, _, member = name.partition(":")
    owner, _, method = member.partition(".")
    owner = getattr(import_module(module), owner)
    original = getattr(owner, method)

    @wraps(original)
    async def dying(*arguments, **options):
        if when == "after":
            await original(*arguments, **options)
        os.kill(os.getpid(), signal.SIGKILL)

    setattr(owner, method, dying)
