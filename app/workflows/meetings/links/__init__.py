"""Linking the documents that a meeting's actions name."""
