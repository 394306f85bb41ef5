"""Shared projects from the desktop: checkouts, syncing, search and memory."""
