"""Why two players meet, in a few words."""

from rackside.base.plain.i18n import Phrase, phrase
from tournament.pairing.field import Field


def reasons(field: Field, i: int, j: int | None, lead: Phrase | None) -> tuple[Phrase, ...]:
    """`lead`, or else the players' records; then what is unusual about the game."""
    if j is None:
        had = int(field.byes[i])
        again = [phrase("earlier byes and forfeits: %(count)d", count=had)] if had else []
        return (lead or _bye(field, i), *again)
    found = [lead or _records(field, i, j)]
    if met := int(field.met[i, j]):
        found.append(_MEETINGS.get(met) or phrase("meeting number %(count)d", count=met + 1))
    return tuple(found)


def wins_text(half_wins: int) -> str:
    whole, half = divmod(half_wins, 2)
    return f"{whole or ''}½" if half else str(whole)


def _records(field: Field, i: int, j: int) -> Phrase:
    own, other = int(field.half_wins[i]), int(field.half_wins[j])
    if not any(row.wins or row.losses for row in (field.rows[i], field.rows[j])):
        return phrase("seeds %(a)d and %(b)d", a=i + 1, b=j + 1)
    if own == other:
        return phrase("level on wins, %(wins)s each", wins=wins_text(own))
    return phrase(
        "from different win groups, %(a)s and %(b)s", a=wins_text(own), b=wins_text(other)
    )


def _bye(field: Field, i: int) -> Phrase:
    if (field.byes[i + 1 :] > field.byes[i]).all():
        return phrase("lowest of those with the fewest byes")
    return phrase("has had the fewest byes, and the others pair best this way")


_MEETINGS = {1: phrase("second meeting"), 2: phrase("third meeting")}
