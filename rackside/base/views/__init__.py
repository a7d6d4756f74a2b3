"""The pages that belong to no event."""
