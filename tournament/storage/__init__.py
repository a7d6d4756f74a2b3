"""Between the database and snapshots."""
