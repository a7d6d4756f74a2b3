"""A game that ends early is its pairing's result, in every file that holds results."""

import pytest

from games.models import Record
from rackside.base.changes import COMMAND_LINE
from tests.games.made_up import OPENING, enter
from tests.made_up import field, with_rounds
from tournament.core.snapshot import PairingRow
from tournament.models import Pairing
from tournament.services.archive import dump_event, import_archive
from tournament.services.exports import Export, format_of

PAIRING = PairingRow(1, 2, table=1)
ADDRESS = f"/e/maple-open/d/1/records/{PAIRING.id}/"


@pytest.fixture
def event(make_event, desk):
    event = make_event(with_rounds(field(2), [PAIRING]))
    desk.post(ADDRESS + "begin/", {"started": "b"})
    enter(desk, ADDRESS, *OPENING, "@2 penalty 5", "@1 resigns")
    return event


def test_the_leader_who_resigns_loses_the_pairing_and_an_archive_keeps_it(event):
    import_archive(dump_event(event), COMMAND_LINE)
    assert list(Pairing.objects.values_list("score_a", "score_b")) == [(5, -45)] * 2
    endings = [record.replay().lines()[3:] for record in Record.objects.all()]
    assert endings == [["@2 penalty 5", "@1 resigned"]] * 2


@pytest.mark.parametrize("suffix", [".csv", ".t"])
def test_a_score_below_nought_is_exported(event, suffix):
    assert b"-45" in format_of(suffix).write(Export(event)).content
