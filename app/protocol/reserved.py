"""Apart from the messages, since importing pydantic would slow the start of a worker that needs only this."""

RESERVED = ".deskhand"
"""The folder of each checkout that holds the parsed text and the manifest. It is never saved."""
