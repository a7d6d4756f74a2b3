"""tsh's `tourney.js`, which stream overlays and Woogles' broadcasts follow."""
