"""The team's profile and each agent's directives: their versions, the review of a change, and their delivery."""
