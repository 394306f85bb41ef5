"""Paperclip through its API."""
