"""Pairing systems: each turns a snapshot into the next round."""
