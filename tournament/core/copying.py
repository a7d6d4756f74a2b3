"""A division as it would begin again: in a copy of its event, or on a club's next night."""

from dataclasses import replace

from tournament.core.prizes.prize_list import Prize
from tournament.core.references import without_strangers
from tournament.core.snapshot import Player, Snapshot

# The fields of `Player` that go on. All others tell of one event, and begin afresh.
DETAILS = (
    *("number", "person", "name", "spelling", "member", "contact", "note", "group", "team"),
    *("rating", "deviation", "career_games", "last_played", "age", "grade", "table"),
)
LASTING_TAGS = ("xtid",)  # tsh's others may hold results, such as a handicap or a game's time


def unplayed(division: Snapshot, seed: int) -> Snapshot:
    """With nothing that has happened, and no wish or prize for anyone who is not listed."""
    players = tuple(map(_arriving, division.players))
    prizes = replace(division.prize_list, prizes=tuple(map(unawarded, division.prize_list.prizes)))
    fresh = replace(division, players=players, rounds=(), prize_list=prizes, playoff=None)
    fresh = without_strangers(fresh)
    apart = tuple(group for group in fresh.plan.apart if len(group.players) > 1)
    return replace(fresh, plan=replace(fresh.plan, apart=apart, proposal=(), seed=seed))


def unawarded(prize: Prize) -> Prize:
    """With no winner chosen by hand, nor the note that says why they were."""
    return replace(prize, winners=(), note="") if prize.winners else prize


def _arriving(player: Player) -> Player:
    tags = tuple(tag for tag in player.tags if tag[0] in LASTING_TAGS)
    return Player(**{name: getattr(player, name) for name in DETAILS}, tags=tags)
