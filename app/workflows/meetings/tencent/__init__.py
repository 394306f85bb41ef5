"""Tencent Meeting: the record of a meeting, and noticing that one has ended."""
