"""The workers that follow a cell's outbox and turn changed documents into text."""
