"""The Team page: the board, the agents, proposals, stalls and directives."""
