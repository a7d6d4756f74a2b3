"""Readers and writers of the files that directors hold."""
