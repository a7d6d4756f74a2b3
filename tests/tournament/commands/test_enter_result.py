from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.made_up import field, with_rounds
from tournament.core.snapshot import Player, Start
from tournament.storage.load import load_event


def enter(*arguments):
    out = StringIO()
    call_command("enter_result", "maple-open", *map(str, arguments), stdout=out, stderr=StringIO())
    return out.getvalue()


@pytest.fixture
def event(make_event):
    """In division B, Zoë and Ian meet in two published rounds and in a draft."""
    b = field(0, name="B").with_players(Player(1, "O’Connor, Zoë"), Player(2, "Ian Ash"))
    b = with_rounds(b, [(1, 2)], [(2, 1)], [(1, 2)])
    b = b.with_round(replace(b.round(3), published=False))
    return make_event(with_rounds(field(4), [(1, 2), (3, 4)]), b)


def games(event):
    return [game for _round, game in load_event(event).divisions[1].games()]


def test_the_earliest_open_game_is_scored_whichever_name_comes_first(event):
    said = enter("Ian Ash", 427, "O’Connor, Zoë", 380, "--started", "Ian Ash")
    assert said.splitlines() == [
        "Ian Ash wins by 47: 427 to 380 against O’Connor, Zoë",
        "After round 1: Ian Ash 1–0, +47; O’Connor, Zoë 0–1, −47",
    ]
    enter("ian ash", -6, "Zoe OConnor", 300)
    assert [(game.scores(2), game.started) for game in games(event)[:2]] == [
        ((427, 380), Start.B),
        ((-6, 300), Start.UNKNOWN),
    ]
    with pytest.raises(CommandError, match=r"no published game without a result\. Round 2: "):
        enter("Ian Ash", 400, "O’Connor, Zoë", 300)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("Ada", 400, "Bram Birch", 300), "no player called “Ada”"),
        (("Ada Aldar", 400, "Bram Birch", 300), "Did you mean Ada Alder"),
        (("Ada Alder", 400, "Cleo Cedar", 300), "no published game"),
        (("Ada Alder", 400, "Ada Alder", 300), "no published game"),
        (("Ada Alder", 400, "Bram Birch", 300, "--started", "Ian Ash"), "not one of the two"),
        (("Ada Alder", 10**12, "Bram Birch", 300), "cannot be beyond"),
        (("Ada Alder", "4x", "Bram Birch", 300), "is not a score"),
    ],
)
def test_a_refusal_names_its_cause_and_saves_nothing(event, arguments, reason):
    with pytest.raises(CommandError, match=reason):
        enter(*arguments)
    assert event.space.changes.count() == 1


def test_namesakes_are_never_guessed_at(make_event):
    twins = field(0).with_players(Player(1, "Lena Birch", 1500), Player(2, "Lena Birch", 900))
    make_event(with_rounds(twins, [(1, 2)]))
    with pytest.raises(CommandError, match=r"Lena Birch \(1500\) – Lena Birch \(900\)"):
        enter("Lena Birch", 400, "Lena Birch", 300)
    assert enter("Lena Birch (900)", 400, "Lena Birch", 300).startswith("Lena Birch (900) wins")
