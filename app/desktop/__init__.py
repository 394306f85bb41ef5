"""What differs by operating system: hotkeys, screen, clipboard, notifications and window focus. No Qt.

Every call blocks, has a deadline, reads the environment when it is made, and fails with a `Problem`.
A platform's libraries are imported on first use.
"""
