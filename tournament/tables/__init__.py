"""The tables of the pages, a module for each subject."""
