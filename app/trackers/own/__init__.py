"""Deskhand's own tracker, which needs no set-up."""
