"""The control plane: where each repository lies, who may use it, and credentials. It holds no repository data."""
