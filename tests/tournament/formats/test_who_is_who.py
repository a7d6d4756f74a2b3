from dataclasses import replace
from pathlib import Path

import pytest

from tests.made_up import DATA, needs_data
from tournament.core.pairs import given_first
from tournament.core.snapshot import Player, Snapshot, Tournament
from tournament.formats.enrolment import Choices, enrolled, placings
from tournament.formats.files import read_event, read_roster
from tournament.formats.likeness import Names, in_order
from tournament.formats.naspa import write_naspa
from tournament.formats.people import people_in, who_it_may_be
from tournament.formats.reading import Notes, Place
from tournament.formats.sheets.players.roster import Entrant
from tournament.formats.tsh.player_data import data_of
from tournament.formats.tsh.writing import write_t

ROSTERS = Path(__file__).parents[2] / "cases" / "rosters"
NAMES = ["Ada Alder", "Bram Birch", "Cleo Cedar", "Dov Dunlin"]


def lines(text):
    """`Ada Alder=17; Bram Birch`: names, each with any member number."""
    return [line.strip().partition("=")[::2] for line in text.split(";")]


def division(text):
    listed = enumerate(lines(text), 1)
    return Snapshot("A", tuple(Player(n, name, member=member) for n, (name, member) in listed))


def place(before, text, **choices):
    entrants = [Entrant(Place("r.csv"), name, member=member) for name, member in lines(text)]
    return placings([before], entrants, Choices(**choices))


def outcome(placed):
    """For each line, the number of the player that it is, or `new`; with `?` if it is asked."""
    return " ".join(
        ("out" if p.dropped else str(p.known.player.number) if p.known else "new")
        + "?" * p.unanswered
        for p in placed
    )


def files(*names):
    return [(name, (ROSTERS / name).read_bytes()) for name in names]


def test_pending_numbers_give_nobody_the_wins_of_another():
    [before] = read_event(files("pending-before.csv", "pending-games.csv")).tournament.divisions
    placed = placings([before], read_roster(files("pending-after.csv"), Notes()), Choices())
    ada, bram = before.players[:2]
    assert outcome(placed) == "2 1 3 4"
    assert enrolled(before, placed) == before.with_players(
        replace(ada, rating=1790), replace(bram, rating=1820)
    )


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("pending pending AA000003 AA000004", "pending pending AA000003 AA000004"),
        ("Yes No Yes No", "No Yes Yes No"),
        ("Yes Yes No No", "No No Yes Yes"),
        ("1 2 3 4", "1 2 3 4"),
        ("2 3 4 5", "2 3 4 5"),
        ("001 002 003 004", "1 2 3 4"),
        ("1 2 1 2", "1 2 1 2"),
        ("0 0 0 0", "0 0 0 0"),
        ("AA999999 AA999999 7 8", "AA999999 AA999999 7 8"),
        ("AA000001 AA000002 AA000003 AA000004", "1 2 3 4"),
        ("AA000001 AA000002 AA000003 AA000004", "NONE n/a aa-000003 AA4"),
        ("AA000001 AA000002 AA000003 AA000004", "5117 802 90210 33"),
        ("5117 802 90210 33", "1 2 3 4"),
        ("XT005117 XT000802 XT090210 XT000033", "802 5117 90210 33"),
    ],
)
def test_a_list_that_is_sorted_again_changes_nobody(was, now):
    order = [NAMES[1], NAMES[0], *NAMES[2:]]
    before = division(";".join(map("=".join, zip(NAMES, was.split(), strict=True))))
    placed = place(before, ";".join(map("=".join, zip(order, now.split(), strict=True))))
    assert outcome(placed) == "2 1 3 4"
    assert enrolled(before, placed) == before


@pytest.mark.parametrize(
    ("listed", "given", "asked", "accepted"),
    [
        # The same name, written another way.
        ("Hazel, Quin; Ann O’Neil", "Ann O'Neil; QUIN HAZEL", "2 1", "2 1"),
        # Numbers of another kind say nothing. Those of one kind tell namesakes apart.
        ("Ada Alder=XT000017; Bram Birch=52", "Ada Alder=AA000001; Bram Birch=AA2", "1 2", "1 2"),
        ("Ada Alder=pending", "Ada Alder=AA000001", "1", "1"),
        ("Ada Alder=AA000001", "Ada Alder=AA000002", "new?", "new?"),
        ("Ada Alder=AA000001", "Ada Alder=AA000002; Ada Alder=AA 000 001", "new 1", "new 1"),
        ("Ann Lee=XT000017; Ann Lee=XT000052", "Ann Lee=52; Ann Lee=17", "2 1", "2 1"),
        ("Ann Lee=3; Bo Yew=9", "Ann Lee=5; Cy Ash=6", "new? new", "new? new"),
        ("Ann Lee=pending; Ann Lee=pending", "Ann Lee=pending", "1?", "1?"),
        ("Ann Lee=ALEE; Ann Lee=ANLE", "Ann Lee=ANLE; Ann Lee=ALEE", "2 1", "2 1"),
        ("Ann Lee=NONE", "Ann Lee=ALEE", "1?", "1"),
        # Digits from another list.
        ("Ada Alder=17; Bram Birch=52", "Ada Alder=9004; Bram Birch=311", "1? 2?", "1 2"),
        # A number corrects a like name only if it is the one such number, and no row number.
        ("Ada Alder=AA000001", "Ada Adler=AA000001", "1", "1"),
        ("Mark Young=1; Zoë Yew=2", "Mary Young=1; Zoe Yew=2", "new? 2", "new? 2"),
        ("Mark Young=AA000001", "Mary Young=AA000001; Mark Young", "new? 1", "new? 1"),
        ("Mark Young=AA000001", "Mary Young=AA000001; Cy Ash=AA000001", "new? new?", "new? new?"),
        ("Mark Young=pending", "Mary Young=pending", "new?", "new?"),
        # Family is never accepted at once, nor taken on the word of a number.
        ("Paul Young=AA000001", "Paula Young=AA000001", "new?", "new?"),
        ("Quin Hazel Sr=AA000001", "Quin Hazel Jr=AA000001", "new?", "new?"),
        ("Quin Hazel", "Hazel, Quin, Jr.", "new?", "new?"),
        ("Quin Hazel; Quin Hazel Jr", "Hazel, Quin Jr.; Hazel, Quin", "2 1", "2 1"),
        ("Cy Ash & Di Fir", "Cy Ash & Ed Elm", "new?", "new?"),
        ("Cy Ash & Cleo Cedar", "Cy Ash & Cleo Cedra", "new?", "1"),
        # A surname more or fewer, and an umlaut written out.
        ("Ada Alder; Ana Aliso Roble", "Ada Alder-Birch; Ana Aliso", "new? new?", "1 2"),
        ("Eva Müller-Köhler", "Eva Mueller-Koehler", "new?", "1"),
        ("Ada Alder=pending", "Bram Birch=pending", "new", "new"),
        ("Ada Alder=AA000001", "Bram Birch=AA000001", "new?", "new?"),
        ("Ada Alder=1; Bo Yew=2", "Cy Ash=1; Ada Alder=2; Bo Yew=3", "new 1 2", "new 1 2"),
        # Like names are accepted where each has one answer.
        ("Ada Alder; Kai Lindström", "ALDER ADA; Kai Lindstrom", "new? new?", "1 2"),
        ("Ada Alder", "A. Alder", "new?", "1"),
        ("Ada Alder", "Ann Alder", "new", "new"),
        ("Ada Alder; Ann Alder", "A. Alder", "new?", "new?"),
        ("Ada Alder", "Ada Adler; Ada Aldre", "new? new?", "new? new?"),
    ],
)
def test_who_each_line_is(listed, given, asked, accepted):
    before = division(listed)
    assert outcome(place(before, given)) == asked
    assert outcome(place(before, given, accept=True)) == accepted


def test_an_answer_stands_over_accepting_all():
    placed = place(
        division("Ada Alder; Bram Birch"), "Ada Adler; Bram Brich", accept=True, who={0: ""}
    )
    assert outcome(placed) == "new 2"


def test_an_update_can_be_kept_to_those_who_are_listed():
    given = "Cy Ash; Ada Alder=AA000001; Cy Ash; Bram Brich"
    before = division("Ada Alder; Bram Birch")
    assert outcome(place(before, given, only_listed=True)) == "out 1 out out?"
    assert outcome(place(before, given, only_listed=True, accept=True)) == "out 1 out 2"


def test_a_newcomer_gets_no_row_number_once_the_rows_have_moved():
    placed = place(division("Ada Alder=1; Bo Yew=2"), "Cy Ash=1; Ada Alder=2; Bo Yew=3")
    assert [(p.player.member, p.unused_number) for p in placed] == [
        ("", True),
        ("1", True),
        ("2", True),
    ]


def test_a_naspa_id_takes_the_place_of_one_of_cross_tables_which_is_kept():
    [placed] = place(division("Hazel, Quin=XT000017"), "Quin Hazel=AA000001")
    assert placed.player == Player(1, "Hazel, Quin", member="AA000001", tags=(("xtid", "17"),))


@needs_data
@pytest.mark.parametrize("name", ["mid-event.t", "field47.t", "field109.t", "teams/a.t"])
def test_adding_naspa_ids_to_a_tsh_event_adds_nobody(name):
    [before] = read_event([("a.t", (DATA / "tsh" / name).read_bytes())]).tournament.divisions
    ids = [p.member if p.member[:2] == "AA" else f"AB{p.number:06}" for p in before.players]
    given = [f"{given_first(p.name)}={id_}" for p, id_ in zip(before.players, ids, strict=True)]
    placed = place(before, ";".join(reversed(given)))
    assert "?" not in outcome(placed)
    assert enrolled(before, placed) == before.with_players(
        *(replace(p, member=id_) for p, id_ in zip(before.players, ids, strict=True))
    )


@pytest.mark.parametrize(
    ("was", "given", "now"),
    [
        ("Leaves early", "", "Leaves early"),
        ("Leaves early", "Diet: vegan", "Leaves early\nDiet: vegan"),
        ("Diet: none\nPaid: yes\nDeaf", "Diet: vegan", "Paid: yes\nDeaf\nDiet: vegan"),
        ("Diet: vegan\nDeaf", "Diet: vegan", "Diet: vegan\nDeaf"),
    ],
)
def test_a_roster_adds_to_a_note_and_leaves_the_spelling(was, given, now):
    before = Snapshot("A", (Player(1, "林明", note=was, spelling="Lin Ming"),))
    [placed] = placings([before], [Entrant(Place("r.csv"), "林明", note=given)], Choices())
    assert (placed.player.note, placed.player.spelling) == (now, "Lin Ming")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Quin Hazel", [1]),
        ("Q. Hazel", [1]),
        ("Lin Ming", [2]),
        ("Cy Ash=pending", []),
        ("Cy Ash=aa 000001", [1]),
    ],
)
def test_who_a_walk_in_may_be(typed, offered):
    before = division("Hazel, Quin=AA000001; 林明=pending")
    before = before.with_players(replace(before.players[1], spelling="Lin Ming"))
    [(name, member)] = lines(typed)
    found = who_it_may_be(people_in([before]), Player(0, name, member=member))
    assert [known.player.number for known in found] == offered


@pytest.mark.parametrize(
    ("in_file", "straight"),
    [
        (("Quin Hazel", "Ann O'Neil"), True),
        (("ann_oneil", "QuinHazel"), False),
        (("Quin Hazle", "O’Neil"), True),
        (("Quin Hazel", "Zed Yew"), None),
    ],
)
def test_the_names_of_a_recorded_game(in_file, straight):
    assert in_order(in_file, ("Hazel, Quin", "O’Neil, Ann")) is straight


def test_a_games_exact_names_settle_it_between_two_like_ones():
    assert in_order(("Mary Young", "Young, Mark"), ("Mark Young", "Mary Young")) is False


def test_a_typed_name_finds_its_closest_bearer():
    names = Names([("Zoë Yew", 1), ("Zoe Yew", 2), ("Łukasz Nowak", 3)])
    assert [names.typed(name) for name in ("yew, zoë", "Zoe Yew", "lukasz nowak")] == [
        [1],
        [2],
        [3],
    ]


@pytest.mark.parametrize(
    ("was", "given", "now"),
    [
        ("ada alder", "Ada Alder", "Ada Alder"),
        ("Ada Alder", "Ada Adler", "Ada Alder"),
        ("Ada Alder", "ADA ALDER", "Ada Alder"),
        ("Ada Alder", "Ada ALDER", "Ada Alder"),
        ("Ada Mcadam", "Ada McAdam", "Ada McAdam"),
        ("Jose Munoz", "José Muñoz", "José Muñoz"),
        ("José Muñoz", "Jose Munoz", "José Muñoz"),
        ("A. Alder", "Ada Alder", "Ada Alder"),
        ("ALDER ADA", "Ada Alder", "Ada Alder"),
        ("Ada Alder", "A. Alder", "Ada Alder"),
        ("Ada Alder", "ALDER ADA", "Ada Alder"),
        ("Bonham Carter, Ada", "Ada Bonham Carter", "Bonham Carter, Ada"),
        ("Ann O'Neil", "Ann O’Neil", "Ann O'Neil"),
        ("林明", "Lin Ming", "林明"),
    ],
)
def test_a_roster_corrects_a_name_but_does_not_restyle_it(was, given, now):
    before = Snapshot("A", (Player(1, was, spelling="Lin Ming"),))
    [placed] = place(before, given, accept=True)
    assert (placed.player.number, placed.player.name) == (1, now)


@pytest.mark.parametrize(("was", "given"), [("Ada Adler", "Ada Alder"), ("Alder Ada", "Ada Alder")])
def test_the_rosters_spelling_is_taken_when_asked_for(was, given):
    [kept], [taken] = (place(division(was), given, accept=True, rename=r) for r in (False, True))
    assert (kept.player.name, kept.unused_name) == (was, True)
    assert (taken.player.name, taken.unused_name) == (given, False)


def entrants(text):
    return read_roster([("r.csv", text.replace("|", "\n").encode())], Notes())


@pytest.mark.parametrize(
    ("header", "was", "now", "found"),
    [
        ("Division", "Ann Lee,1800,A|Ann Lee,900,B", "Ann Lee,910,B|Ann Lee,1810,A", "900 1800"),
        ("Team", "Ann Lee,1800,X|Ann Lee,900,Y", "Ann Lee,910,Y|Ann Lee,1810,X", "900 1800"),
        ("Team", "Ann Lee,1800,|Ann Lee,900,", "Ann Lee,910,|Ann Lee,1800,", "900 1800"),
        ("Team", "Ann Lee,1800,|Ann Lee,900,", "Ann Lee,910,|Ann Lee,1810,", "? ?"),
        ("Division", "Ann Lee,1800,A", "Ann Lee,910,B|Ann Lee,1810,A", "? 1800"),
        ("Team", "Ann Lee,1800,", "Ann Lee,910,|Ann Lee,1810,", "? ?"),
        ("Team", "Ann Lee,1800,X", "Ann Lee,1810,X|Ann Lee,1810,X", "1800 ?"),
        ("Division", "Ann Lee,1800,A", "Ann Lee,910,B", "?"),
        ("Division", "Ann Lee,1800,A", "Ann Lee,1700,B", "1800"),
        ("Email", "Ada Alder,1800,a@example.org", "Ada Birch,1800,a@example.org", "?"),
        ("Email", "Ada Alder,1800,a@example.org", "Bo Alder,900,a@example.org", "new"),
    ],
)
def test_details_tell_namesakes_apart_or_the_line_is_asked(header, was, now, found):
    was, now = (entrants(f"Name,Rating,{header}|{text}") for text in (was, now))
    empty = [Snapshot(name, ()) for name in {entrant.division or "A" for entrant in was}]
    before = [enrolled(d, placings(empty, was, Choices())) for d in empty]
    assert found.split() == [
        "?" if p.unanswered else str(p.known.player.rating) if p.known else "new"
        for p in placings(before, now, Choices())
    ]


@pytest.mark.parametrize(
    ("given", "members"),
    [
        ("Ada Alder=AA000002; Bram Birch=AA000001", ["AA000002", "AA000001"]),
        ("Ada Alder=AA000002", ["AA000001"]),
    ],
)
def test_a_number_passes_to_another_only_if_its_holder_gets_a_new_one(given, members):
    before = division("Ada Alder=AA000001; Bram Birch=AA000002")
    placed = place(before, given, who={i: p.person for i, p in enumerate(before.players)})
    assert [p.player.member for p in placed] == members


@pytest.mark.parametrize("cell", ["pending 2026", "12/03/2026", "51 17"])
def test_a_remark_with_digits_replaces_no_number(cell):
    [placed] = place(division("Ada Alder=5117"), f"Ada Alder={cell}")
    assert (placed.player.member, placed.unanswered) == ("5117", False)


def test_an_answer_for_someone_who_has_gone_is_asked_again():
    assert outcome(place(division("Ada Alder"), "Ada Adler", who={0: "gone"})) == "new?"


@pytest.mark.parametrize("typed", ["aa 001 234", "AA-001234", "aa001234"])
def test_an_id_is_exported_however_it_was_typed(typed):
    entered = division(f"Ada Alder={typed}")
    assert b"Alder, Ada:AA001234 " in write_naspa(Tournament("", (entered,))).content
    assert [data.name for data in data_of(entered)] == ["Alder, Ada:AA001234"]
    assert "Member number" not in " ".join(write_t(entered).losses)


@pytest.mark.parametrize(("was", "given"), [("AA1234", "aa 001234"), ("AA001234", "AA1234")])
def test_an_id_gets_its_zeros_back_and_does_not_lose_them(was, given):
    [placed] = place(division(f"Ada Alder={was}"), f"Ada Alder={given}")
    assert placed.player.member == "AA001234"
