"""A realm is a bundle of defaults, for the keys that a config does not set."""

from rackside.base.plain.i18n import gettext as _
from tournament.formats.reading import Notes, quoted
from tournament.formats.tsh.config import Config, Value

_ASSIGNED: dict[str, Value] = {"assign_firsts": 1}
_IGNORED: dict[str, Value] = {"bye_firsts": "ignore"}
_BYE_100: dict[str, Value] = {"bye_spread": 100}
_PUZZLE: dict[str, Value] = {"pairing_system": "none", "scores": "sudoku"}

# Each with its rating system.
_REALMS: dict[str, tuple[str, dict[str, Value]]] = {
    **dict.fromkeys(("nsa", "naspa", "caspa"), ("nsa2008", {})),
    **dict.fromkeys(("naspa2024", "naspa2024-csw"), ("naspa2024", {})),
    **dict.fromkeys(("naspa2024-lct", "naspa2024-csw-lct"), ("naspa2024 lct", {})),
    "naspa-lct": ("nsa2008 lct", {}),
    "naspa-csw": ("naspa-csw", {}),
    "naspa-csw-lct": ("naspa-csw lct", {}),
    "nor": ("nor", {}),
    "nga": ("nsa", {}),
    "go": ("nsa", _ASSIGNED | {"bye_spread": 2, "scores": "WL"}),
    "deu": ("deu", _IGNORED),
    "pak": ("pak", _IGNORED),
    "sgp": ("nsa", _IGNORED),
    "wespa": ("wespa", _BYE_100),
    "thai": ("thai", _BYE_100 | {"spread_cap": 350, "tfile_encoding": "windows-874"}),
    "absp": (
        "absp",
        _BYE_100 | _ASSIGNED | _IGNORED | {"avoid_sr_runs": 1, "table_method": "consecutive"},
    ),
    "ken": (
        "ken",
        _BYE_100 | _ASSIGNED | {"avoid_sr_runs": 1, "max_rounds": 18, "show_inactive": 1},
    ),
    "pol": (
        "nsa2008",
        _ASSIGNED
        | {"bye_spread": 300, "all_byes_tie": 1, "sum_before_spread": 1, "tfile_encoding": "utf8"},
    ),
    "snic": ("snic", _PUZZLE),
    "sudoku": ("sudoku", _PUZZLE),
    "take5": ("take5", _PUZZLE | {"spread_bad": 1}),
}
WHOLE_NAMES = ("sgp", "nga")  # where a name needs no comma


def defaults_of(realm: str) -> dict[str, Value]:
    system, defaults = _REALMS.get(realm, _REALMS["nsa"])
    return {"rating_system": system} | defaults


def apply_realm(config: Config, notes: Notes) -> str:
    """Give `config` the defaults of its realm, whose name is returned."""
    realm = config.text("realm").lower()
    config.keep("realm")
    config.defaults = defaults_of(realm)
    if realm and realm not in _REALMS:
        text = _("tsh has no realm “%(name)s”, so its usual defaults apply.")
        notes.warn(config.place_of("realm"), text % {"name": quoted(realm)})
    return realm
