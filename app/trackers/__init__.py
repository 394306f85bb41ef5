"""Where a team's items are kept: Deskhand's own tracker with its named agents, or Paperclip."""
