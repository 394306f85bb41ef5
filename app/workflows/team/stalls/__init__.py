"""The watcher of assigned work: it calls an agent whose item has stalled, and escalates once. It asks no model."""
