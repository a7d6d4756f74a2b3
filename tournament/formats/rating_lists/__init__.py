"""Federations' lists of ratings: reading them, and finding people in them."""
