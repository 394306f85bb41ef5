"""Keeping folders and a forge in step: copies of repositories, merging, and files on disk."""
