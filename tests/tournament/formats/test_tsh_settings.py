"""What a config means here: realms, boards, pairing, wishes and labels, and the way back."""

from dataclasses import replace
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from games.rules.profiles import Firsts
from rackside.base.plain.errors import Refusal
from tests.made_up import DATA, needs_data
from tests.tournament.formats.comparing import only_division
from tournament.core.prizes.allocation import awards
from tournament.core.room import clashes
from tournament.core.standings import standings
from tournament.formats.files import read_event
from tournament.formats.tsh.writing import write_t, write_tsh_archive, write_tsh_zip
from tournament.pairing.constraints import groups_apart
from tournament.pairing.engine import pair_round
from tournament.pairing.wishes import left_unpaired

CASES = Path(__file__).parents[2] / "cases" / "tsh"
FOUR = (CASES / "tables" / "a.t").read_text()
TEN = "".join(f"Name{'abcdefghij'[n]}, A {1900 - n}; ; team T{n % 5}\n" for n in range(10))


def case(name):
    path = CASES / name
    paths = sorted(path.iterdir()) if path.is_dir() else [path]
    return read_event([(each.name, each.read_bytes()) for each in paths])


def read(*lines, **files):
    files = files or {"a": FOUR}
    config = [f"division {name} {name}.t" for name in files]
    config += (
        line if line.startswith(("autopair", "prize ")) else f"config {line}" for line in lines
    )
    given = {"config.tsh": "\n".join(config)} | {f"{name}.t": t for name, t in files.items()}
    return read_event([(name, text.encode()) for name, text in given.items()])


def again(reading):
    return read_event([("event.zip", write_tsh_zip(reading.tournament).content)])


def both(reading):
    """The division as read, once it is known to come back the same."""
    assert again(reading).tournament.divisions == reading.tournament.divisions
    return only_division(reading)


def tables(division):
    return [[game.table for game in round_.games if game.b] for round_ in division.rounds]


def records(division):
    return {s.player.name.split()[-1]: (s.wins, s.losses, s.spread) for s in standings(division)}


def test_the_case_of_prizes():
    for reading in (case("prizes"), again(case("prizes"))):
        won = [
            (share.winner.name.split()[-1], share.cents // 100)
            for award in awards(only_division(reading))
            for share in award.shares
        ]
        assert sorted(won) == [
            *(("Ada", 10), ("Ada", 200), ("Bram", 5), ("Cleo", 25), ("Cleo", 40), ("Dan", 7))
        ]
        assert [a.title for a in awards(only_division(reading)) if not a.shares] == ["Best hat"]
    assert again(case("prizes")).tournament.tags == case("prizes").tournament.tags
    assert both(case("prizes")).plan.bands == (1, 4)


def test_the_case_of_kenya():
    division = only_division(case("realm-ken"))
    assert (division.profile.firsts, division.length) == (Firsts.TOSS, 18)
    assert records(division)["Cleo"] == (1, 0, 100)


def test_the_case_of_poland():
    division = only_division(case("realm-pol"))
    assert records(division)["Józef"] == (1.5, 0.5, 330)
    assert [str(key) for key in division.ranking.keys] == ["wins", "losses", "points", "spread"]


def test_the_case_of_a_half_point_bye():
    found = records(only_division(case("half-point-bye")))
    assert (found["Ada"][:2], found["Cleo"][2]) == ((1.5, 0.5), -60)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["realm = 'go'"], ("nsa", 2, True, True, None)),
        (["realm = 'DEU'"], ("deu", 50, False, False, None)),
        (["realm = 'sgp'"], ("nsa", 50, False, False, None)),
        (["realm = 'pak'", "bye_firsts = 'alternate'"], ("pak", 50, False, True, None)),
        (["realm = 'ken'", "assign_firsts = '0'", "max_rounds = 9"], ("ken", 100, False, True, 9)),
        (["realm = 'absp'", "bye_spread = 0"], ("absp", 0, True, False, None)),
        (["realm = 'naspa2024-csw-lct'"], ("naspa2024 lct", 50, False, True, None)),
        (["realm = 'mars'", "rating_system = 'NASPA lct'"], ("nsa2008 lct", 50, False, True, None)),
    ],
)
def test_a_realm_fills_what_the_config_leaves_unset(lines, expected):
    for reading in (read(*lines), again(read(*lines))):
        division, profile = only_division(reading), reading.tournament.profile
        starts = profile.firsts is Firsts.TOSS, profile.forfeits_alternate
        assert (division.rating_system, profile.bye_spread, *starts, division.length) == expected


def test_a_realm_gives_the_encoding_of_the_players():
    config = b"division A a.t\nconfig realm = 'thai'"
    reading = read_event([("config.tsh", config), ("a.t", "กก 900;\nBob 800;".encode("cp874"))])
    assert only_division(reading).players[0].name == "กก"


def test_a_puzzle_event_says_what_changes_its_results():
    reading = read("realm = 'take5'", a="Ann 900 0; 12.5\nBob 800 0; 14")
    assert ["decimals" in reading.changes[0], "lowest" in reading.changes[1]] == [True, True]


@pytest.mark.parametrize(("name", "listed"), [("tables", [11, 12]), ("two-boards-a-table", [5, 5])])
def test_the_cases_of_tables(name, listed):
    reading = case(name)
    division = pair_round(only_division(reading))
    assert (tables(division), clashes([division])) == ([listed] * 3, [])
    assert tables(only_division(again(reading))) == [listed] * 2
    assert f"tables{{'A'}} = {listed}" in write_tsh_archive(reading.tournament).content.decode()
    assert write_t(only_division(reading)).content.decode().split() == FOUR.split()


@pytest.mark.parametrize(
    ("lines", "first_round", "fixed"),
    [
        (["tables = [7, 3]"], [3, 7], None),
        (["tables{a} = [21..30]", "reserved{'A'}[1] = 4"], [21, 22], 24),
        (["tables{'A'} = [(8..8), '09']"], [8, 9], None),
        (["tables{'A'} = [40]", "reserved{'A'}[1] = 3"], [40, 41], 42),
        (["tables{'A'} = ['A1', 'A2']"], [1, 2], None),
        (["tables{'A'} = [7, 8]", "table_method = 'consecutive'"], [1, 2], None),
    ],
)
def test_a_board_stands_at_its_table(lines, first_round, fixed):
    for division in map(only_division, (read(*lines), again(read(*lines)))):
        assert (tables(division)[0], division.players[0].table) == (first_round, fixed)


def test_consecutive_tables_go_by_the_divisions_names_and_count_every_player():
    reading = read("realm = 'absp'", b=FOUR, a=TEN.split("\n", 1)[1].replace("T1", "T1; off 0"))
    for each in (reading, again(reading)):
        assert [d.plan.tables for d in each.tournament.divisions] == [(5, 6), (1, 2, 3, 4)]
        assert tables(each.tournament.divisions[0]) == [[5, 6]] * 2


@needs_data
def test_a_real_event_with_two_boards_on_most_tables():
    listed = [*range(1, 14), *(table for table in range(14, 101) for _board in "ab")]
    players = (DATA / "tsh" / "field47.t").read_text("latin-1")
    at_boards, placed = (only_division(read(*s, a=players)) for s in ([], [f"tables = {listed}"]))
    boards = {(number, g.players): g.table for number, g in at_boards.games() if g.b}
    found = {(number, g.players): g.table for number, g in placed.games() if g.b}
    assert found == {game: listed[board - 1] for game, board in boards.items()}
    assert (len(found), sum(found[game] != boards[game] for game in found)) == (677, 245)


@pytest.mark.parametrize(
    ("lines", "stages"),
    [
        ([], ""),
        (["pairing_system = 'manual'", "force_koth = 2"], "1 manual"),
        (["pairing_system = 'Chew'"], "1 round-robin 10 chew"),
        (["force_koth = 1"], "1 round-robin 10 chew 12 koth"),
        (["force_koth = 5", "auto_koth_repeats = 1"], "1 round-robin 10 koth"),
        (["no_initial_rr = 1", "force_koth = 2"], "1 chew 11 koth"),
        (["no_initial_rr = 1", "initial_schedule = 3"], "1 quartiles 4 chew"),
        (["no_initial_rr = 1", "initial_random = 1"], "1 random 2 chew"),
        (["autopair A 0 1 if 3 A", "autopair A 2 4 ns 0 2 A"], "1 quartiles 4 swiss 5 manual"),
        (["autopair A 0 1 rr A", "autopair A 9 10 koth 12 9 A"], "1 round-robin 10 koth 11 manual"),
        (["autopair A 0 1 rp 0 0 A", "autopair A 1 2 fp 2 0 1 A"], "1 random 2 factor 3 manual"),
        (["autopair A 0 1 trr A"], "1 team-round-robin 11 manual"),
        (["autopair A 0 1 rr A", "pairing_system = 'manual'"], "1 manual"),
        (["pairing_system = 'nast'"], "1 manual"),
    ],
)
def test_what_pairs_each_round(lines, stages):
    reading = read("max_rounds = 12", *lines, a=TEN)
    division = both(reading) if stages else only_division(reading)
    assert " ".join(f"{each.first} {each.system}" for each in division.plan.schedule) == stages


@pytest.mark.parametrize(
    "line", ["force_koth = 2", "pairing_system = 'nast'", "exagony = [1, 2, 5]", "exagony = 1"]
)
def test_a_setting_is_written_back_as_it_was_given(line):
    written = write_tsh_archive(read("max_rounds = 12", line, a=TEN).tournament)
    assert f"config {line}\n" in written.content.decode()


def test_guelph_has_six_rounds_and_is_left_to_the_director():
    reading = read("pairing_system = 'guelph'")
    assert (only_division(reading).length, "by hand" in reading.warnings[0]) == (6, True)


@pytest.mark.parametrize(
    ("lines", "rounds"),
    [
        (["exagony = 1"], [1, 2, 3, 4]),
        (["exagony = 0"], []),
        (["exagony = [1, 2, 4]"], [1, 2, 4]),
        (["initial_exagony = 1"], [1]),
        (["initial_exagony = 1", "exagony = [3..4]"], [1, 3, 4]),
    ],
)
def test_team_mates_are_kept_apart_in_the_rounds_given(lines, rounds):
    division = both(read("max_rounds = 4", "pairing_system = 'manual'", *lines, a=TEN))
    assert [n for n in range(1, 5) if len(groups_apart(division, n)) == 5] == rounds


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("prize_bands{'A'} = [1, 2, 3]", {"places": 3, "bands": ()}),
        ("prize_bands{'A'} = [2, 5]", {"places": 5, "bands": (2, 5)}),
        ("gibson_spread = [250, 100]", {"gibson_spreads": (500, 700)}),
        ("gibson_spread = 400", {"gibson_spreads": (800,)}),
    ],
)
def test_the_race_for_the_prizes(line, expected):
    plan = both(read("pairing_system = 'manual'", line, a=TEN)).plan
    assert plan == replace(plan, **expected)


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        (("Top Flight", "Division 2"), ["Top Flight", "2"]),
        (("Élite", ""), ["Élite", "B"]),
        (("B", "A"), ["B", "A"]),
        (("Open", "open"), ["A", "B"]),
    ],
)
def test_a_division_is_called_by_its_label_and_goes_back_under_its_name(labels, names):
    lines = (f"division_label{{'{n}'}} = '{x}'" for n, x in zip("AB", labels, strict=True))
    reading = read(*lines, "tables{'B'} = [8, 9]", a=FOUR, b=FOUR)
    for each in (reading, again(reading)):
        assert [division.name for division in each.tournament.divisions] == names
        assert each.tournament.divisions[1].plan.tables == (8, 9)
    assert b"division A a.t\ndivision B b.t" in write_tsh_archive(reading.tournament).content


def test_commands_find_a_labelled_division_by_its_name_in_tsh_and_pair_it(db, tmp_path):
    reading = read("division_label{'A'} = 'Premier'", "pairing_system = 'manual'")
    (tmp_path / "all.tsh").write_bytes(write_tsh_archive(reading.tournament).content)
    out, err = StringIO(), StringIO()
    call_command("import_event", "cup", tmp_path / "all.tsh", stdout=StringIO(), stderr=StringIO())
    call_command("pair", "cup", "--division", "a", stdout=out, stderr=err)
    assert (out.getvalue().count("Premier,"), "“Swiss” stands in" in err.getvalue()) == (2, True)


@pytest.mark.parametrize(
    ("lines", "system"),
    [
        (["pairing_system = 'manual'"], "Round robin"),
        (["autopair A 0 1 koth 0 0 A"], "King of the hill"),
    ],
)
def test_the_command_pairs_a_round_by_hand_as_if_the_schedule_left_it_out(
    db, tmp_path, lines, system
):
    reading, err = read("max_rounds = 3", *lines), StringIO()
    (tmp_path / "all.tsh").write_bytes(write_tsh_archive(reading.tournament).content)
    call_command("import_event", "cup", tmp_path / "all.tsh", stdout=StringIO(), stderr=StringIO())
    call_command("pair", "cup", stdout=StringIO(), stderr=err)
    assert f"“{system}” stands in" in err.getvalue()


def test_each_setting_with_no_effect_is_listed_without_its_value():
    reading = read(
        *("realm = 'absp'", "ftp_password = 'hush'", "track_firsts = 1", "player_photos = 1"),
        *("tables{'Z'} = [1]", "prize note Thanks", "autopair Z 0 1 rr Z", "max_rounds = 4"),
    )
    assert sorted(text.split("“")[1].split("”")[0] for text in reading.ignored) == [
        *("autopair Z 0 1 rr Z", "avoid_sr_runs", "ftp_password", "player_photos"),
        *("prize note Thanks", "tables{'Z'}"),
    ]
    assert "config.tsh, line 5: “player_photos” has no effect here." in reading.ignored


def test_settings_with_no_effect_come_in_the_order_of_the_file_and_say_why():
    reading = read(
        *("realm = 'ken'", "pairing_system = 'manual'", "force_koth = 1", "exagony = [1]"),
        *("ftp_host = 'x'", "prize_bands{'Z'} = [1]", "rating_system = 'elm'"),
    )
    assert [text.removeprefix("config.tsh, line ") for text in reading.ignored] == [
        "2: The realm sets “avoid_sr_runs”, which has no effect here. "
        "Starts are always counted, and go by the rules.",
        "4: “force_koth” has no effect here. "
        "It applies only where Chew pairings make the whole schedule.",
        "5: “exagony” has no effect here. No two players are in one team.",
        "6: “ftp_host” has no effect here, and an export leaves it out.",
        "7: “prize_bands{'Z'}” is for a division that is not here.",
    ]
    assert "line 8: The rating system “elm” is not built in" in reading.warnings[0]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["exagony = [1, 900]"], "line 2: “exagony” takes whole numbers up to 200"),
        ([f"a{n} = [1..9000]" for n in range(40)], "at most 250000 values"),
        (["prize rank 1 A 5"] * 301, "line 302: A division has at most 300 prizes"),
    ],
)
def test_a_config_past_a_limit_is_refused(lines, message):
    with pytest.raises(Refusal, match=message):
        read(*lines, a=TEN)


ARCHIVE = f"division A a.t\n#begin_file name=a.t\n{FOUR}#end_file name=a.t\n"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("# [Maple Open]\n" + ARCHIVE, ["A"]),
        ("#division B b.t\n" + ARCHIVE, ["A"]),
        ("# A comment\nconfig a = 1\n" * 5000 + ARCHIVE, ["A"]),
        (f"# Maple Open\n\n#division A\n{FOUR}#division B\n{FOUR}", ["A", "B"]),
    ],
    ids=range(4),
)
def test_an_archive_may_begin_with_comments(text, names):
    divisions = read_event([("all.txt", text.encode())]).tournament.divisions
    assert [(each.name, len(each.players)) for each in divisions] == [(name, 4) for name in names]


def test_a_config_may_begin_with_a_division_that_is_commented_out():
    files = [("config.tsh", b"#division B b.t\ndivision A a.t\n"), ("a.t", FOUR.encode())]
    assert only_division(read_event(files)).name == "A"


def test_names_with_the_surname_first_are_told_apart_in_a_list():
    draft = pair_round(only_division(read("pairing_system = 'manual'")))
    (note,) = left_unpaired(draft, 3)
    assert str(note).endswith("Alder, Ada; Birch, Bram; Cedar, Cleo; Dogwood, Dan.")
