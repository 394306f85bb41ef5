"""The MCP client: a server's tools become tools. Only `sdk` imports the SDK, and it is loaded with the first call."""
