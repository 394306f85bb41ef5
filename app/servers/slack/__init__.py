"""Slack: posting to channels, and finding a post again."""
