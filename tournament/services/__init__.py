"""The actions that views, commands and tasks share. Each is one change in the log."""
