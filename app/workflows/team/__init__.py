"""Team operations: signals, directives, proposals and stalled work."""
