import csv
import re
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.made_up import DATA, needs_data, with_rounds
from tests.rated import DAY, REAL_EVENTS, rated, real_event, three_wins
from tournament.core.snapshot import Round, Tournament
from tournament.formats.tsh.writing import write_tsh_archive
from tournament.models import Event
from tournament.storage.load import load_event

pytestmark = pytest.mark.django_db


def run(*arguments):
    out, err = StringIO(), StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=err)
    return out.getvalue().splitlines(), err.getvalue()


def new_ratings(*options):
    out, _err = run("ratings", "maple-open", *options)
    return {row["name"]: int(row["new"]) for row in csv.DictReader(out)}


def write_roster(path, division):
    lines = ["Name,Rating,Deviation,Games played,Last played"]
    # `nsa` feeds points back in the order of the players. No other system depends on it.
    for p in division.players[:: 1 if division.rating_system == "nsa" else -1]:
        cells = p.name, p.rating, p.deviation, p.career_games, p.last_played
        lines.append(",".join("" if cell is None else str(cell) for cell in cells))
    path.write_text("\n".join(lines))
    return path


def write_results(path, division):
    lines = ["Round,Winner,Winners Score,Opponent,Opponents Score"]
    for number, game in division.games():
        sides = [(game.scores(p)[0], division.by_number[p].name) for p in game.players]
        (high, winner), (low, loser) = sorted([*sides, (0, "Bye")][:2], reverse=True)
        if game.played or high > 0:
            lines.append(f"{number},{winner},{high},{loser},{low}")
    path.write_text("\n".join(lines))
    return path


def test_it_prints_every_division_and_leaves_a_missing_figure_empty(make_event):
    other = with_rounds(rated(1400, 0, name="B"), [(1,), (2,)])
    make_event(three_wins("nsa2008"), other)
    out, err = run("ratings", "maple-open")
    assert out[:2] == ["division,name,old,new", "A,Ada Alder,1790,1828"]
    assert (out[5:], err) == (["B,Ada Alder,1400,1400", "B,Bram Birch,0,"], "")
    assert run("ratings", "maple-open", "--division", "b")[0] == [out[0], *out[5:]]


def test_another_system_is_for_this_once_and_comes_with_its_caution(make_event):
    make_event(three_wins("aus"))
    out, err = run("ratings", "maple-open", "--system", "WESPA")
    assert out[1] == "A,Ada Alder,1790,1833"
    assert "Not checked" in err
    assert "not WESPA ratings" in err
    assert "Rough figures for 4" in run("ratings", "maple-open", "--system", "coco")[1]
    assert new_ratings()["Ada Alder"] == 1821


def test_with_no_system_it_says_how_to_choose_one(make_event):
    make_event(three_wins("none"))
    out, err = run("ratings", "maple-open")
    assert out[1] == "A,Ada Alder,1790,"
    assert "--system" in err


@pytest.mark.parametrize(
    ("options", "text"),
    [(("--system", "elo"), "no rating system “elo”.*coco"), (("--division", "Z"), "no division")],
)
def test_refusals(make_event, options, text):
    make_event(three_wins("aus"))
    with pytest.raises(CommandError, match=text) as refusal:
        run("ratings", "maple-open", *options)
    assert refusal.value.returncode == 2


def test_a_draft_round_is_not_rated(make_event):
    division = three_wins("aus")
    draft = with_rounds(division, [(1, 2)]).rounds[-1]
    make_event(division.with_round(Round(4, draft.games, published=False)))
    assert new_ratings()["Ada Alder"] == 1821


@pytest.mark.parametrize(
    ("realm", "system"),
    [
        *((key, key) for key in ("absp", "deu", "ken", "nor", "pak", "thai", "wespa", "sudoku")),
        *((key, "nsa") for key in ("nga", "sgp")),
        *((key, "nsa2008") for key in ("nsa", "pol", "atlantis")),
        ("naspa-csw-lct", "naspa-csw lct"),
        ("naspa2024-csw", "naspa2024"),
        ("wespa'\nconfig rating_system = 'aus", "aus"),
    ],
)
def test_a_realm_chooses_the_system_unless_the_config_does(tmp_path, realm, system):
    (tmp_path / "config.tsh").write_text(f"division A a.t\nconfig realm = '{realm}'\n")
    (tmp_path / "a.t").write_text("Alder, Ann 1790 ;\nBirch, Bob 1900 ;\n")
    run("import_event", "maple-open", *tmp_path.iterdir())
    assert load_event(Event.objects.get()).divisions[0].rating_system == system


def test_tsh_is_told_the_system_unless_it_lacks_it():
    written = write_tsh_archive(Tournament("Maple Open", (three_wins("aus"),)))
    assert re.search(rb"rating_system = .aus.", written.content)
    written = write_tsh_archive(Tournament("Maple Open", (three_wins("coco"),)))
    assert b"coco" not in written.content
    assert any("CoCo" in loss for loss in written.losses)


@needs_data
@pytest.mark.parametrize("name", REAL_EVENTS)
@pytest.mark.parametrize("kind", ["sheets", "tsh"])
def test_a_real_event_brought_in_from_files_gets_its_published_ratings(tmp_path, name, kind):
    division, published = real_event(name)
    roster = write_roster(tmp_path / "roster.csv", division)
    if kind == "sheets":
        run("import_event", "maple-open", roster, write_results(tmp_path / "games.csv", division))
        Event.objects.update(first_day=DAY)  # no sheet has it, so a director types it
    else:
        event = Tournament("Maple Open", (replace(division, rating_system="none"),), DAY, DAY)
        (tmp_path / "all.tsh").write_bytes(write_tsh_archive(event).content)
        run("import_event", "maple-open", tmp_path / "all.tsh")
        run("import_roster", "maple-open", roster)
    expected = {p.name: new for p, (new, _) in zip(division.players, published, strict=True)}
    assert new_ratings("--system", division.rating_system) == expected


@needs_data
def test_a_real_tsh_folder_needs_no_system_named():
    folder = DATA / "tsh" / "teams"
    run("import_event", "maple-open", folder / "config.tsh", folder / "a.t")
    _division, published = real_event("nsa/teams-round12")
    assert list(new_ratings().values()) == [new for new, _deviation in published]
