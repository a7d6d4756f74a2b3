"""Club nights and their seasons."""
