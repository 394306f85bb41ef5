"""The follow-up: the review card, the tasks and the notice."""
