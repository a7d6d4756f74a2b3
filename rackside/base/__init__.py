"""What every app stands on: users, roles, the change log, jobs and the page cache."""
