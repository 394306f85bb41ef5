"""Messages of the local socket, one module a feature, and its client."""
