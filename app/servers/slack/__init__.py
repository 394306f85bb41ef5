"""Slack: reading channels, posting to them, and finding a post again."""
