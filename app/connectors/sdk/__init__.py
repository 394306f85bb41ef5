"""All that imports the MCP SDK, which takes 30 MB and a second to load."""

import logging

# Its log lines repeat what servers send, which may be a secret or a flood.
logging.getLogger("mcp").setLevel(logging.CRITICAL)
logging.getLogger("client").setLevel(logging.CRITICAL)
