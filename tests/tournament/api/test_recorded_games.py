from io import BytesIO
from zipfile import ZipFile

import pytest

from games.rules import read_gcg
from games.services.records import create_record
from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Space
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import phrase
from tests.made_up import field, with_rounds
from tournament.core.snapshot import PairingRow
from tournament.services.exports import Export, format_of
from tournament.storage.save import edit

GCG = b"#player1 Ada Ada\n#player2 Bram Bram\n>Ada: EINRTWZ 8D WINTER +26 26\n"


@pytest.fixture
def event(make_event):
    return make_event(field(2, name="../Open"))


@pytest.fixture
def record(event):
    record = create_record(Space(parent=event.space), COMMAND_LINE, read_gcg(GCG).game)
    game = PairingRow(1, 2, record=record.pk)
    edit(event.divisions.get(), COMMAND_LINE, phrase("Paired"), lambda d: with_rounds(d, [game]))
    return record


def test_the_api_leads_from_a_pairing_to_its_game_and_hides_racks_in_play(client, record):
    (pairing,) = client.get("/api/v1/events/maple-open/divisions/1/pairings").json()["pairings"]
    game = client.get(f"/api/v1/events/maple-open/games/{pairing['game']}").json()
    assert (game["scores"], game["finished"], game["board"]["D8"]) == ([26, 0], False, "W")
    assert game["turns"] == [
        {"player": 0, "kind": "play", "move": "8D WINTER", "rack": "", "points": 26, "total": 26}
    ]


def test_a_game_cannot_be_read_through_another_event(client, record, make_event):
    make_event(field(2), name="Other")
    assert client.get(f"/api/v1/events/other/games/{record.pk}").status_code == 404


def test_the_zip_has_a_safely_named_gcg_for_each_record(event, record):
    folder = ZipFile(BytesIO(format_of("games.zip").write(Export(event)).content))
    (name,) = folder.namelist()
    assert name == "open-r01-ada-alder-bram-birch.gcg"
    assert b"8D WINTER +26 26" in folder.read(name)
    assert b"Z" not in folder.read(name)


def test_an_event_with_no_records_has_no_zip(event):
    with pytest.raises(Refusal, match="has been recorded"):
        format_of("games.zip").write(Export(event))
