"""The forms of recorded games."""
