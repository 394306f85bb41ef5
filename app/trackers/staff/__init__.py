"""The named agents of Deskhand's own tracker, and their runs."""
