"""Decisions and actions from a transcript. A model proposes them, and code checks each against what was said."""
