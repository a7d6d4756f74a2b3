"""Reading the lines of a roster or a typed list."""
