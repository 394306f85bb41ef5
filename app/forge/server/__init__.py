"""`forge serve`: a team's server, over PostgreSQL and S3."""
