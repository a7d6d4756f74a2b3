"""Every page, and the exported sheets, in Spanish."""

import re
from io import BytesIO

import polib
import pytest
from django.conf import settings
from django.utils import translation
from openpyxl import load_workbook

from tests.made_up import FAMILY, GIVEN, field, with_rounds
from tests.pages import Reading, text_of
from tests.site import world as site
from tournament.core.snapshot import Kind, PairingRow, Start, Tournament
from tournament.formats.files import read_event
from tournament.formats.sheets.writing import write_results
from tournament.formats.workbook import write_workbook

SPANISH = {"Accept-Language": "es-MX,es;q=0.9,en;q=0.5"}
IN_NAMES_AND_ADDRESSES = {
    "open",
    "one",
    "two",
    "practice",
    "roster",  # the ending .roster.csv
    "site",  # the ending .site.zip
    "standings",
    *re.findall(r"\w+", site.CONTACT),  # a player's note
    *map(str.lower, GIVEN + FAMILY),
}
SLIP_CODE = re.compile(r"\b[A-Z\d]{4}-[A-Z\d]{4}\b")  # random, so it may spell a word
NOT_WALKED = {"language", "api", "manual", "manual-page"}


@pytest.fixture(autouse=True)
def _english_afterwards():
    with translation.override("en"):
        yield


def words_of_english_alone():
    catalogue = polib.pofile(settings.LOCALE_PATHS[0] / "es" / "LC_MESSAGES" / "django.po")
    english = " ".join(entry.msgid + " " + entry.msgid_plural for entry in catalogue)
    spanish = " ".join(
        " ".join([entry.msgstr, *entry.msgstr_plural.values()]) for entry in catalogue
    )
    english, spanish = (Reading(re.sub(r"%\(\w+\)", "", text)).words for text in (english, spanish))
    return english - spanish - IN_NAMES_AND_ADDRESSES


@pytest.mark.parametrize("club", [False, True], ids=["tournament", "club"])
def test_no_page_keeps_english_words_or_localises_a_number_meant_for_programs(director, desk, club):
    with translation.override("es"):
        world = site.build(director, club=club)
    english_only, left = words_of_english_alone(), {}
    for name, address in [*world.addresses, ("round", world.draft)]:
        page = None if name in NOT_WALKED else desk.get(address, headers=SPANISH)
        if page and page["Content-Type"].startswith("text/html"):
            reading = Reading(SLIP_CODE.sub("", page.text))
            left |= dict.fromkeys(reading.words & english_only, address)
            assert not [v for v in reading.attributes if re.fullmatch(r"-?\d+[,\s]\d+", v)], address
    assert left == {}


def test_what_programs_read_is_the_same_in_spanish(director, client):
    for name, address in site.build(director).addresses:
        if name in ("standings-csv", "feed") or (
            name.startswith("api:") and name != "api:api-root"
        ):
            assert client.get(address, headers=SPANISH).content == client.get(address).content, (
                address
            )


def test_the_browser_chooses_the_language_until_the_switch_does(db, client):
    assert "Iniciar sesión" in text_of(client.get("/login/", headers=SPANISH))
    client.get("/language/en/")
    assert "Sign in" in text_of(client.get("/login/", headers=SPANISH))


def test_the_manual_says_that_it_is_in_english(db, client):
    page = client.get("/manual/", headers=SPANISH).text
    assert '<html lang="es">' in page
    assert '<article class="manual" lang="en">' in page


@pytest.mark.parametrize("write", [write_results, write_workbook])
def test_a_sheet_written_in_spanish_is_read_as_the_english_one_is(write):
    alone = (
        PairingRow.alone(1, 50, Kind.FORFEIT),
        PairingRow.alone(2, -50),
        PairingRow.alone(3, 50),
        PairingRow.alone(4, 0),
    )
    games = PairingRow(1, 2, 400, 300, table=7, assigned=Start.B), PairingRow(3, 4, table=8)
    event = Tournament("Open", (with_rounds(field(4, name="B"), alone, games),))
    english = write(event).content
    with translation.override("es"):
        spanish = write(event).content
    assert spanish != english
    reading = read_event([("file", spanish)])
    assert reading.problems == reading.warnings == []
    assert reading.tournament == read_event([("file", english)]).tournament


def test_excel_takes_the_spanish_titles_of_a_workbooks_sheets():
    with translation.override("es"):
        written = write_workbook(Tournament("Open", (site.division(6, "A"),)))
    titles = load_workbook(BytesIO(written.content)).sheetnames
    assert titles[:2] == ["Clasificación", "Partidas"]
    assert all(re.fullmatch(r"[^/\\:?*\[\]\d]{1,31}", title) for title in titles)
