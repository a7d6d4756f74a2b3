"""Estimates of new ratings. `systems.py` lists the systems, and `Ratings` applies a division's."""

from tournament.core.ratings.estimates import Rated, Ratings
from tournament.core.ratings.systems import RATING_SYSTEMS

__all__ = ["RATING_SYSTEMS", "Rated", "Ratings"]
