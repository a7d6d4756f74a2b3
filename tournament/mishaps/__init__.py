"""Putting right what went wrong, as functions from snapshot to snapshot."""
