"""What can be printed. Each sheet is a template in `tournament/print/`."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Sheet:
    title: StrOrPromise
    use: StrOrPromise
    private: bool = False  # it holds the keys to self-reporting
    has_codes: bool = False  # QR codes, which are no use unless phones can reach the site
    of_games: bool = False  # it lists the games in play, a playoff's too


SHEETS = {
    "by-name": Sheet(
        _("Pairings by name"), _("For the wall: players find their table."), of_games=True
    ),
    "by-surname": Sheet(
        _("Pairings by surname"), _("The same, with surnames first."), of_games=True
    ),
    "by-table": Sheet(_("Pairings by table"), _("For the desk and the runners."), of_games=True),
    "slips": Sheet(
        _("Result slips"), _("One a table, filled in, for both players to sign."), of_games=True
    ),
    "codes": Sheet(
        _("Slips with codes"),
        _("One a player, to report this round by phone. Hand each to its owner."),
        private=True,
        has_codes=True,
        of_games=True,
    ),
    "standings": Sheet(_("Standings"), _("After the round, for the wall.")),
    "playoff": Sheet(_("Playoff"), _("The bracket as it stands, and then the final places.")),
    "teams": Sheet(_("Teams"), _("Their standings, with each one’s members.")),
    "scorecards": Sheet(_("Scorecards"), _("One a player, filled in as far as play has gone.")),
    "wall-chart": Sheet(_("Wall chart"), _("Every round of every player, in landscape.")),
    "timetable": Sheet(_("Timetable"), _("When each round and break starts, for the wall.")),
    "signs": Sheet(_("Table signs"), _("Two a page, to cut and fold.")),
    "poster": Sheet(_("Poster"), _("The QR code that opens the event on a phone."), has_codes=True),
    "links": Sheet(
        _("Private links"),
        _("One card a player, to hand out at check-in."),
        private=True,
        has_codes=True,
    ),
    "by-hand": Sheet(_("Carry on by paper"), _("All that you need if the computer dies.")),
}
