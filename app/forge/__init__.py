"""The Git service behind shared projects: embedded in the daemon, or a team's server."""
