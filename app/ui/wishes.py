"""What the person can ask of an answer or a file in the conversation. Whoever can do it listens."""

from PySide6.QtCore import QObject, Signal


class Wishes(QObject):
    speak = Signal(str)
    paste = Signal(str)
    """Both carry an answer's Markdown."""
    open = Signal(str)
    reveal = Signal(str)
    """Both carry a path."""
    keep = Signal(str)
    """A finished task, to be saved as a skill."""
    mark = Signal(str, object)
    """A task of which the person wants to say how good it was, and the button that they pressed."""
    failed = Signal(str)
    """Why one of these could not be done."""
