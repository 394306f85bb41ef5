"""Who is using Deskhand, and their secrets."""
