"""The `team` kit: the tools by which a model reads and changes items."""
