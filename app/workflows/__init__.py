"""Fixed recipes. They call tools by name."""
