"""Reading the lines of a sheet of results."""
