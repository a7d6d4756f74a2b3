"""Names in a sheet of results that may be slips for another's."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rackside.base.plain.i18n import gettext as _
from tournament.formats.likeness import Names, likely_same, plain_key
from tournament.formats.names import division_key
from tournament.formats.questions import Option
from tournament.formats.reading import MOST_NOTES, Notes
from tournament.formats.sheets.games.slips import Slip
from tournament.formats.sheets.players.roster import Entrant


def same_people(
    entrants: Sequence[Entrant],
    games: Sequence[tuple[Slip, list[int]]],
    unlisted: Mapping[int, int],
    notes: Notes,
) -> dict[int, int]:
    """Whom each stray name stands for, by place in `entrants`.

    `unlisted` has those whom no roster lists, each with the side on which they are first named.
    """
    names, own = Names((entrant.name, i) for i, entrant in enumerate(entrants)), defaultdict(list)
    for game in games if unlisted else ():
        for i in game[1]:
            own[i].append(game)
    standing = {i: (i not in unlisted, len(own[i]), -i) for i in range(len(entrants))}

    def two_people(a: int, b: int) -> bool:
        """They are in two divisions, or met, or had different opponents in one round."""
        divisions = {division_key(entrants[i].division) for i in (a, b)} - {""}
        met = {slip.stage: set(who) - {a} for slip, who in own[a]}
        return len(divisions) > 1 or any(
            a in who or (slip.stage and slip.stage in met and met[slip.stage] != set(who) - {b})
            for slip, who in own[b]
        )

    same: dict[int, int] = {}
    for stray in sorted(unlisted, key=standing.__getitem__):
        for n, usual in enumerate(names.like(entrants[stray].name), 1):
            if standing[usual] <= standing[stray] or two_people(stray, usual):
                continue
            topic = f"same{unlisted[stray]}-{n}"
            if _asked(entrants[stray], entrants[usual].name, usual not in unlisted, topic, notes):
                same = {i: usual if to == stray else to for i, to in same.items()} | {stray: usual}
                own[usual] += [(s, [same.get(i, i) for i in who]) for s, who in own[stray]]
                break
    return same


def _asked(stray: Entrant, name: str, listed: bool, topic: str, notes: Notes) -> bool:
    text = _("Is “%(stray)s” the same person as %(usual)s?") % {"stray": stray.name, "usual": name}
    if len(notes.questions) > MOST_NOTES:
        notes.change(stray.place, text)
        return False
    usual = None if listed and likely_same(stray.name, name) else "no"
    usual = "yes" if plain_key(stray.name) == plain_key(name) else usual
    options = Option("yes", _("Yes")), Option("no", _("No, they are two players"))
    return notes.ask(stray.place, topic, text, *options, usual=usual) == "yes"
