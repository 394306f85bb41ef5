"""Timers and folder watchers, which submit tasks under a unique key."""
