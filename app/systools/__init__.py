"""Tools for the desktop: files, commands, clipboard and screen; and undo."""
