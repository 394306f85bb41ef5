"""A storage cell: repositories with their heads, ledgers and large files. It trusts the `Access` that it is given."""
