"""Tools for the desktop: files, clipboard and screen."""
