"""The maintenance agent: a scheduled run that reads one project and files what it would change."""
