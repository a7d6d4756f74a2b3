"""Events, divisions, players, rounds and results."""
