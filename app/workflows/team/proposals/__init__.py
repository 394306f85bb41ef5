"""What a maintenance agent proposes, and how people decide on it."""
