"""The rankings of federations and clubs. `docs/ranking.md` names the source of each."""

from dataclasses import replace
from typing import NamedTuple

from games.rules.profiles import NASPA, PROFILES
from rackside.base.plain.i18n import Phrase, phrase
from tournament.core.ranking import Cap, Key, Ranking
from tournament.core.snapshot import Snapshot


class Preset(NamedTuple):
    name: Phrase
    ranking: Ranking
    caps: tuple[int, ...] | None = None  # None where it leaves the division's own
    bye_spread: int | None = None


def _catalan(cut: Key) -> Ranking:
    return Ranking((Key.WINS, cut, Key.SONNEBORN_BERGER, Key.SPREAD, Key.POINTS))


POINTS_FIRST = (Key.WINS, Key.LOSSES, Key.POINTS, Key.SPREAD)
PRESETS = {
    "naspa": Preset(phrase("NASPA, WESPA and ABSP"), Ranking()),
    "thailand": Preset(phrase("Thailand"), Ranking(cap=Cap.GAMES_ONLY), caps=(350,)),
    "poland": Preset(
        phrase("Poland"), Ranking(POINTS_FIRST, byes_tie=True, bye_points=True), bye_spread=300
    ),
    "catalan": Preset(phrase("Catalan, up to 6 rounds"), _catalan(Key.BUCHHOLZ_CUT1)),
    "catalan-long": Preset(phrase("Catalan, 7 rounds or more"), _catalan(Key.BUCHHOLZ_CUT2)),
    "manresa": Preset(phrase("Manresa and Mallorca"), Ranking((Key.WINS, Key.SPREAD, Key.POINTS))),
}


def with_preset(snapshot: Snapshot, preset: Preset) -> Snapshot:
    """A cap or a bye that came with the last preset goes with it. The director's own stay."""
    caps, bye = snapshot.caps, snapshot.profile.bye_spread
    usual = next((p for p in PROFILES.values() if p.name == snapshot.profile.name), NASPA)
    for last in PRESETS.values():
        if last.ranking == replace(snapshot.ranking, points_share_rank=False):
            caps = () if caps == last.caps else caps
            bye = usual.bye_spread if bye == last.bye_spread else bye
    kind = snapshot.ranking.cap if caps and not preset.caps else preset.ranking.cap
    return replace(
        snapshot,
        ranking=replace(preset.ranking, cap=kind),
        caps=preset.caps or caps,
        profile=replace(snapshot.profile, bye_spread=preset.bye_spread or bye),
    )
