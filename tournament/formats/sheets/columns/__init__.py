"""Telling which sheet, header row and columns are read, and what each column holds."""
