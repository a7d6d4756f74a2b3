"""Rosters and results as directors keep them in spreadsheets."""
