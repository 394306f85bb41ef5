"""Counts a person's uses as they happen, and gives them as tallies."""
