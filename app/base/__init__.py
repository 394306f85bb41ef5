"""Paths, settings, database and child processes. This file stays empty, so the supervisor loads no library."""
