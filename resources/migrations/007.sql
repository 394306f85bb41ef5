-- Deskhand's own tracker.

-- Its named agents.

-- Signals.

-- The team's profile and its agents' directives.

-- Proposals.

-- Stalls.
