"""Tasks that belong to a project: their checkout, their tools and the explorer."""
