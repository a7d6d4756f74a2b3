"""The rules of the game, as a library that needs no Django. `docs/rules.md` shows it in use."""

from games.rules.errors import RuleError
from games.rules.game import Game
from games.rules.gcg.reading import read_gcg
from games.rules.gcg.writing import write_gcg
from games.rules.profiles import PROFILES

__all__ = ["PROFILES", "Game", "RuleError", "read_gcg", "write_gcg"]
