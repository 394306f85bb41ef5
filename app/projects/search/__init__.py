"""Parsed text in checkouts, and finding passages in it."""
