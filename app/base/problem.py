"""The one kind of error that is shown to people."""


class Problem(Exception):
    """Says what happened and what to do, in words written for the person. Any other exception is a bug."""


class Died(Problem):
    """A worker ended by itself, or was killed from outside."""


class Refused(Problem):
    """No approval can allow this."""


class Forbidden(Refused):
    """By the company's policy."""

    audited = False


class StorageProblem(Problem):
    """Nothing can be recorded, so work stands still until it can."""
