"""Made-up games: one written out, and any number played at random."""

import random
from contextlib import suppress
from dataclasses import replace

from django.core.files.uploadedfile import SimpleUploadedFile

from games.rules import PROFILES, Game, RuleError, write_gcg
from games.rules.board import ACROSS, CENTRE, DOWN, NAMES
from games.rules.plays import play_of
from games.rules.turns import Challenge, Exchange, Pass, Turn
from lexicon.tiles import BLANK, TILE_SETS

PLAYERS = ("Ada Alder", "Bram Birch", "Cleo Cedar", "Dov Dunlin")
OPENING = ("EINRTWX 8D WINTER", "AINRTUU E5 TRAIN", "AIOQTUX H5 QUIET")  # 26, 10 and 14


def game(*lines, rules="naspa", players=2, tiles=None, **settings):
    profile = replace(PROFILES[rules], **settings)
    played = Game(PLAYERS[:players], replace(profile, tiles=TILE_SETS.get(tiles, profile.tiles)))
    for line in lines:
        played = played.play(line)
    return played


class Table:
    """Players with real racks and a real bag, who keep their own count of the tiles."""

    def __init__(self, start, seed):
        self.game, self.rng = start, random.Random(seed)
        self.bag = list(start.position.unseen_tiles)
        self.rng.shuffle(self.bag)
        self.racks = [[self.bag.pop() for _ in range(7)] for _ in start.players]

    def turns(self):
        """Play to the end, and yield the game as it was before each entry."""
        while not self.game.ended:
            player, chance = self.game.position.to_move, self.rng.random()
            before, tiles = self.game, (self.bag.copy(), self.racks[player].copy())
            if chance < 0.05 and len(self.bag) >= 7:
                self._exchange(player)
            elif chance < 0.1 or not self._play(player):
                self.game = self.game.play(Turn(player, Pass(), tuple(self.racks[player])))
            yield before
            if self.game.position.last_play and self.rng.random() < 0.2:
                before, stands = self.game, self.rng.random() < 0.5
                self.game = before.play(Turn((player + 1) % len(self.racks), Challenge(stands)))
                if not stands:
                    self.bag, self.racks[player] = tiles
                yield before

    def finish(self):
        list(self.turns())
        racks = ("".join(f"[{tile}]" for tile in rack) for rack in self.racks)
        return self.game.play("= " + " ".join(racks))

    def _exchange(self, player):
        thrown = self.racks[player][: self.rng.randint(1, 7)]
        move = Exchange(len(thrown), tuple(thrown))
        self.game = self.game.play(Turn(player, move, tuple(self.racks[player])))
        self._refill(player, len(thrown))
        self.bag = thrown + self.bag

    def _play(self, player):
        rack, board = self.racks[player], self.game.position.board
        letters = self.game.profile.tiles.letters
        for _attempt in range(30):
            self.rng.shuffle(rack)
            step, placed = self.rng.choice((ACROSS, DOWN)), {}
            square = self.rng.choice(list(board) or [CENTRE]) - step * self.rng.randrange(4)
            for tile in rack[: self.rng.randint(1, 7)]:
                while square in board:
                    square += step
                face = self.rng.choice(letters).lower() if tile == BLANK else tile
                placed[NAMES.get(square, "off")] = face
                square += step
            with suppress(RuleError):
                self.game = self.game.play(Turn(player, play_of(placed), tuple(rack)))
                self._refill(player, len(placed))
                return True
        return False

    def _refill(self, player, count):
        drawn = [self.bag.pop() for _ in range(min(count, len(self.bag)))]
        self.racks[player] = self.racks[player][count:] + drawn


def _whole_game():
    """Nonsense, in two blocks, that lays every English tile but Q and I. Ada goes out."""
    tiles = "".join(game().position.unseen_tiles).replace("Q", "").replace("I", "", 1)
    tiles = tiles.removeprefix("??")
    lines = [f"{row}H {tiles[7 * turn : 7 * turn + 7]}" for turn, row in enumerate(range(8, 16))]
    lines += [f"{15 - turn}A {tiles[56 + 7 * turn : 63 + 7 * turn]}" for turn in range(5)]
    return (*lines, f"10C {tiles[91:]}", "7H ?A?X")


WHOLE = _whole_game()  # 963 to 968 before the last rack


def enter(client, address, *lines, **fields):
    """Send lines as the annotator's page does, and return the last answer."""
    version = client.get(address).context["record"].version
    for line in lines:
        answer = client.post(address, {"line": line, "version": version, **fields}).json()
        version = answer["version"]
    return answer


def gcg_file(played):
    return SimpleUploadedFile("game.gcg", write_gcg(played).encode())
