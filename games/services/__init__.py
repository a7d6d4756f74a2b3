"""What views, commands and other apps may do with a record."""
