"""One recorded game, with or without an event."""
