"""Rackside, a site for Scrabble tournament directors."""

__version__ = "1.0.0"
