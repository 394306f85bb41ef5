"""What the organiser of a meeting sees. Only `desk.py` is loaded at the start."""
