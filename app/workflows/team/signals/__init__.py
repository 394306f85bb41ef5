"""What a team's chat shows of how it works."""
