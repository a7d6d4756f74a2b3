"""A division as one frozen value, and everything that is derived from it."""
