"""The whole event as versioned JSON. `services/archive.py` writes and imports it."""
