"""Counts, costs and departments' budgets on a team's server. They lie in the control plane's database."""
