"""What must be the same after a round trip, whatever the order of rows and players."""

from dataclasses import replace

from tournament.core.standings import standings
from tournament.core.starts import Starts
from tournament.formats.files import read_event
from tournament.formats.naspa import unspelled_for_naspa
from tournament.formats.spellings import respelled
from tournament.formats.tou.writing import unspelled_in_tou


def games(division):
    """Each row as its round, its players' names and scores, and who started."""
    calls, name = Starts(division).calls, {p.number: p.name for p in division.players}
    return sorted(
        (
            number,
            sorted((name[p], None if game.open else game.scores(p)[0]) for p in game.players),
            name[call.order(game)[0]] if (call := calls.get(game.id)) and call.known else "",
        )
        for number, game in division.games()
    )


def played_games(division):
    """By the order of those who played, for a format that changes names and drops the others."""
    players = {p for _round, game in division.games() if game.played for p in game.players}
    position = {number: place for place, number in enumerate(sorted(players))}
    return sorted(
        (number, sorted((position[p], game.scores(p)[0]) for p in game.players))
        for number, game in division.games()
        if game.played
    )


def spelled_out(event):
    """With a made-up spelling for everyone whom a rating file would ask about."""
    asked = unspelled_in_tou(event) + unspelled_for_naspa(event)
    letters = str.maketrans("0123456789", "acdfghijkl")
    given = {each.player.person: f"Zed Z{n}".translate(letters) for n, each in enumerate(asked)}
    return replace(event, divisions=tuple(respelled(d, given) for d in event.divisions))


def table(division):
    return sorted(
        (s.rank, s.player.name, s.wins, s.losses, s.spread, s.firsts, s.seconds)
        for s in standings(division)
    )


def facts(event):
    return [(division.name, games(division), table(division)) for division in event.divisions]


def read_text(text):
    return read_event([("file", text.encode())])


def only_division(reading):
    (division,) = reading.tournament.divisions
    return division
