"""The files of tsh, the tournament shell."""
