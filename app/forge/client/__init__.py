"""A team's server as the desktop reaches it."""
