"""Our own MCP servers. Each also runs alone, with any client and no daemon: see `docs/servers.md`."""
