"""Wiring, socket, supervisor and limits."""
