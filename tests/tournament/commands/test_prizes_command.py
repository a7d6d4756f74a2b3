from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.made_up import field, in_playoff, with_rounds
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList

PRIZES = (
    Prize(PrizeKind.PLACE, cents=120_000),
    Prize(PrizeKind.PLACE, 2, cents=1250),
    Prize(PrizeKind.HIGH_GAME, text="Mug", across=True),
    Prize(PrizeKind.OTHER, text="Best hat", cents=500),
)
DIVISION = with_rounds(
    field(2, length=1, prize_list=PrizeList(PRIZES, currency="$")), [(1, 2, 400, 300)]
)


def prizes(slug="maple-open"):
    out, err = StringIO(), StringIO()
    call_command("prizes", slug, stdout=out, stderr=err)
    return out.getvalue().splitlines(), err.getvalue()


def test_there_is_a_row_a_winner_with_a_bare_amount(make_event):
    other = with_rounds(field(2, name="B", length=1), [(1, 2, 500, 500)])
    make_event(in_playoff(DIVISION, (1,), [(1, 2, 300, 400)]), other)
    rows = [
        "division,prize,name,amount",
        "A,Place 1,Bram Birch,1200",
        "A,Place 2,Ada Alder,12.50",
        'A,"High game, all divisions",Ada Alder,',
        'A,"High game, all divisions",Bram Birch,',
    ]
    assert prizes() == (rows, "")


def test_it_warns_while_a_playoff_is_not_over(make_event):
    make_event(in_playoff(DIVISION, (3,), [(1, 2, 300, 400)]))
    assert "The places are not final" in prizes()[1]


def test_it_says_when_there_is_no_such_event_or_no_prize(make_event):
    with pytest.raises(CommandError) as refusal:
        prizes()
    assert refusal.value.returncode == 2
    make_event(field(2))
    rows, warning = prizes()
    assert rows == ["division,prize,name,amount"]
    assert "no prizes" in warning


def test_an_archive_keeps_a_list_of_members(make_event, tmp_path):
    cubs = PrizeList((Prize(PrizeKind.PLACE, members=(2,), among="cubs"),))
    event = make_event(replace(DIVISION, prize_list=cubs))
    call_command("export_event", event.slug, str(tmp_path / "maple.json"))
    call_command("import_event", "again", str(tmp_path / "maple.json"), stdout=StringIO())
    assert prizes("again")[0][1:] == ["A,Place 1 among cubs,Bram Birch,"]
