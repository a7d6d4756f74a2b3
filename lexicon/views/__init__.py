"""The pages of word lists, and the judge's station."""
