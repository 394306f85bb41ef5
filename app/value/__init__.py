"""From tallies and estimates to a report. It keeps and reads nothing, so a desktop and a team's server share it."""
