"""Forms. Each turns what was typed into a value of `tournament.core`."""
