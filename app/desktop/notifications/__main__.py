"""`python -m app.desktop.notifications TITLE BODY`, for the supervisor, which loads no library itself."""

import sys

from app.base.problem import Problem
from app.desktop.notifications import notify

if len(sys.argv) != 3:
    print("Usage: python -m app.desktop.notifications TITLE BODY", file=sys.stderr)
    sys.exit(2)
try:
    notify(sys.argv[1], sys.argv[2])
except Problem as problem:
    sys.exit(str(problem))
