"""What Deskhand learns, as Markdown pages in knowledge repositories."""
