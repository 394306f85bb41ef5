"""Deskhand. `docs/architecture.md` describes the rooms."""
