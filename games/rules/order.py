"""Drawing tiles for who starts."""

from collections.abc import Mapping
from random import Random

from lexicon.tiles import BLANK, TileSet


def nearest_to_a(drawn: Mapping[int, str], tile_set: TileSet) -> list[int]:
    """Those who drew the best tile, by the set's own alphabet. A blank beats A."""
    best = min(drawn.values(), key=(BLANK, *tile_set.letters).index)
    return [player for player, tile in drawn.items() if tile == best]


def draw_for_start(
    players: int, tile_set: TileSet, rng: Random
) -> tuple[int, list[dict[int, str]]]:
    """The starter, and each round of the draw. Those who tie draw again."""
    drawing, rounds = list(range(players)), []
    tiles, counts = zip(*tile_set.counts.items(), strict=True)
    while len(drawing) > 1:
        drawn = rng.sample(tiles, len(drawing), counts=counts)
        rounds.append(dict(zip(drawing, drawn, strict=True)))
        drawing = nearest_to_a(rounds[-1], tile_set)
    return drawing[0], rounds
