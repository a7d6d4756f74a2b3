"""Word lists, the judge and its log."""
