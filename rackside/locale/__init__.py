"""The translations, and the tool that keeps them up with the source."""
