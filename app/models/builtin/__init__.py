"""The built-in model: its catalogue, its download, and the child that runs it."""
