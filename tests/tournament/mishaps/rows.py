def rows(division, number):
    """A round as (a, b, table) for each game, and (player, kind, spread) for each other row."""
    games = division.round(number).games
    return [(g.a, g.b, g.table) if g.b else (g.a, g.kind, g.score_a) for g in games]
