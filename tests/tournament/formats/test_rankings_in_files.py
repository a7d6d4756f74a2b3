from dataclasses import replace

import pytest

from rackside.base.plain.errors import Refusal
from tests.made_up import played
from tests.tournament.core.test_ranking import adjusted, by
from tests.tournament.formats.comparing import only_division
from tournament.core.ranking import Adjustment, Cap, Ranking
from tournament.core.snapshot import Kind, PairingRow, Tournament
from tournament.core.standings import standings
from tournament.formats.files import read_event
from tournament.formats.naspa import write_naspa
from tournament.formats.sheets.writing import write_results
from tournament.formats.tou.writing import write_tou
from tournament.formats.tsh.writing import write_tsh_archive

ANN = "Ann 1500 2 2 0; 500 380 50; penalty 0 -20\nBob 1400 1 1 0; 200 420 0"


def read(settings, players=ANN):
    config = "division a a.t\n" + "".join(f"config {line}\n" for line in settings)
    return read_event([("config.tsh", config.encode()), ("a.t", players.encode())])


def records(division):
    return [(s.rank, s.wins, s.losses, s.spread, s.ranked_spread) for s in standings(division)]


def again(written):
    return only_division(read_event([("file", written.content)]))


@pytest.mark.parametrize(
    ("settings", "ann", "bob"),
    [
        ([], (1, 2, 1, 290, 290), (2, 1, 1, -260, -260)),
        (["spread_cap = 200"], (1, 2, 1, 190, 210), (2, 1, 1, -160, -160)),
        (["standings_spread_cap = 200"], (1, 2, 1, 290, 190), (2, 1, 1, -260, -160)),
        (["spread_cap = 200", "standings_spread_cap = 9"], (1, 2, 1, 190, 210), None),
        (["all_byes_tie = 1"], (1, 1.5, 1.5, 290, 290), None),
        (["zero_byes_tie = 1"], (1, 2, 1, 290, 290), (2, 1.5, 1.5, -260, -260)),
        (["realm = 'pol'"], (1, 1.5, 1.5, 290, 290), None),
        (["realm = 'pol'", "all_byes_tie = 0"], (1, 2, 1, 290, 290), None),
        (
            ["realm = 'thai'", "spread_cap = 0", "standings_spread_cap = 200"],
            (1, 2, 1, 290, 190),
            None,
        ),
    ],
)
def test_tshs_settings_give_its_figures_and_are_written_back(settings, ann, bob):
    reading = read(settings)
    division = only_division(reading)
    assert reading.warnings == []
    assert records(division)[0] == ann
    assert bob in (None, records(division)[1])
    back = again(write_tsh_archive(reading.tournament))
    assert (back.ranking, back.caps) == (division.ranking, division.caps)
    assert back.players == division.players


def test_sum_before_spread_orders_by_total_but_shares_the_rank():
    players = "Ann 1900 2; 400\nBob 1800 1; 300\nCy 1700 4; 450\nDi 1600 3; 350"
    table = standings(only_division(read(["sum_before_spread = 1"], players)))
    assert [(row.rank, row.player.name) for row in table[:2]] == [(1, "Cy"), (1, "Ann")]


def test_initrec_is_a_record_carried_in():
    division = only_division(read(["spread_cap = 200"], "Ann 1500; ; initrec 2.5 1.5 300 250 1700"))
    assert division.players[0].adjustments == (Adjustment(0, 2.5, 1.5, 300, "", 1700, 250),)


@pytest.mark.parametrize(
    ("tag", "cause"), [("penalty 0 x", "“x” is not a number"), ("initrec 1.3", "go by halves")]
)
def test_a_bad_tag_is_refused_with_its_line(tag, cause):
    with pytest.raises(Refusal, match=f"line 1.*{cause}"):
        read([], f"Ann 1500; ; {tag}")


def awkward(**settings):
    """With a half-point bye, and adjustments that tsh has no tag for."""
    division = played(5, 3, **settings)
    bye = division.round(2).games[-1]
    division = division.with_game(2, replace(PairingRow.alone(bye.a, 0, Kind.HALF_BYE), id=bye.id))
    return adjusted(division, 2, Adjustment(0, 1, 0, 70), Adjustment(2, -0.5, 0.5, -300, "Late"))


@pytest.mark.parametrize("cap", Cap)
def test_tsh_gets_the_same_totals_and_the_rest_is_named(cap):
    division = awkward(caps=(60,), ranking=Ranking(cap=cap))
    written = write_tsh_archive(Tournament("Open", (division,)))
    assert records(again(written)) == records(division)
    assert sum("reasons" in loss or "initrec" in loss for loss in written.losses) == 2


def test_a_forfeit_win_stays_whole_in_tsh_where_byes_tie():
    division = played(5, 3, ranking=Ranking(byes_tie=True))
    division = division.with_game(2, replace(division.round(2).games[-1], kind=Kind.FORFEIT))
    written = write_tsh_archive(Tournament("Open", (division,)))
    assert records(again(written)) == records(division)
    assert any("initrec" in loss for loss in written.losses)


def test_an_order_that_tsh_lacks_is_named():
    written = write_tsh_archive(Tournament("Open", (by(played(2, 1), "wins,buchholz"),)))
    assert any("cannot rank by wins, Buchholz" in loss for loss in written.losses)


@pytest.mark.parametrize(
    ("write", "kind"),
    [(write_results, Kind.HALF_BYE), (write_tou, Kind.HALF_BYE), (write_naspa, Kind.ABSENCE)],
)
def test_other_files_keep_a_half_point_bye_or_say_so(write, kind):
    written = write(Tournament("Open", (by(awkward(), "average"),)))
    assert again(written).round(2).games[-1].kind is kind
    losses = " ".join(written.losses)
    assert ("no half-point bye" in losses) == (kind is Kind.ABSENCE)
    assert "tie-breaks are left out" in losses
    assert "left out, for: Bram Birch" in losses
