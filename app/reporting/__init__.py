"""Where the company's policy says so: counts and costs go to the team's server, and budgets come from it."""
