"""What a row stores of why it was paired: how it came about, which no later change makes false.

Every claim about the players is worked out when it is shown, in `explain.py`.
"""

from rackside.base.plain.i18n import Phrase, phrase
from tournament.pairing.field import Field

FIXED = phrase("fixed by the director")
BY_HAND = phrase("paired by the director")
LEFT_OVER = phrase("paired because neither had an opponent")
SWAPPED = phrase("swapped by the director")
AT_RANDOM = phrase("drawn at random")
ROUND_ROBIN = phrase("round robin")
TEAM_ROUND_ROBIN = phrase("team round robin")
FLIGHT_LEADERS = phrase("paired among the leaders of a prize flight")
BY_WIN_SHARE = phrase("paired by share of wins")
BY_RATING = phrase("paired by rating")
SHOWN = {
    *(FIXED, BY_HAND, LEFT_OVER, SWAPPED),
    *(AT_RANDOM, ROUND_ROBIN, TEAM_ROUND_ROBIN, FLIGHT_LEADERS, BY_WIN_SHARE, BY_RATING),
}
# These are never shown. They tell which claim to work out.
BY_SYSTEM, RIVALS, LAGGED = Phrase("by the system"), Phrase("rivals for a prize"), Phrase("lagged")


def stored(field: Field, lead: Phrase | None) -> tuple[Phrase, ...]:
    return (lead or BY_SYSTEM, *([LAGGED] if field.entry.lag else []))
