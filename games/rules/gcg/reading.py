"""Reading GCG. A doubtful rack is a warning; a wrong score or an illegal play is a problem."""

from dataclasses import dataclass, field, replace

from games.rules.board import NAMES
from games.rules.errors import BadChallenge, NotationError, RuleError
from games.rules.game import Game
from games.rules.gcg.headers import check_board, read_headers, tile_set, tile_warnings
from games.rules.gcg.lines import LOST_TURN, Event, split
from games.rules.notation import exchange_or_pass, kept_apart, word_of
from games.rules.plays import start_of
from games.rules.position import Position, plus
from games.rules.profiles import NASPA, PROFILES, GoingOut, Penalty, Profile
from games.rules.steps import Step, take
from games.rules.turns import (
    Award,
    Challenge,
    LastRack,
    Loss,
    Move,
    Play,
    Recycle,
    Tiles,
    Turn,
    Unreadable,
)
from lexicon.tiles import BLANK, RACK_SIZE, TILE_SETS, TileError, TileSet
from rackside.base.plain import limits
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import tidy

MOST_PLAYERS = 4
_NO_RACK = ("", "UNKNOWN", BLANK * RACK_SIZE)


@dataclass(frozen=True)
class GcgFile:
    game: Game
    title: str
    problems: tuple[str, ...]  # each names its line
    warnings: tuple[str, ...]
    recorded: tuple[int, ...]  # the file's totals, which also count its turns that are in conflict


def read_gcg(data: bytes | str, profile: Profile | None = None) -> GcgFile:
    """Replay a file, by `profile` or else by the usual rules of the tile set that it names.

    Only the ending lines that the file has are scored. Raises `NotationError` if it is not GCG.
    """
    pragmas, events = split(data)
    nicknames, names = zip(*_players(pragmas, events), strict=True)
    check_board(pragmas)
    profile = profile or usual_profile(tile_set(pragmas) or NASPA.tiles)
    game = Game(names, _as_played(profile, events, len(names)))
    # On a rack, a bare RR is two tiles to a program that knows tile sets, and one to a person.
    bracketed = "tile-distribution" in pragmas or any("[" in event.text for event in events)
    reader = _Reader(nicknames, game.profile, game.position, bracketed)
    reader.warnings += tile_warnings(pragmas, profile.tiles)
    steps = tuple(map(reader.step, events))
    if any(step.problem for step in steps):  # in the game, these score nothing
        steps = game.replay(step.turn for step in steps).steps
    game = replace(game, steps=steps)
    game = replace(game, headers=read_headers(pragmas, game))
    if short := _uncounted(game):
        message = _("The last rack of %(name)s is not counted.") % {"name": short}
        reader.warnings.append(_on_line(events[-1], message))
    title = tidy(pragmas.get("title", ""))
    problems, warnings = tuple(reader.problems), tuple(reader.warnings)
    return GcgFile(game, title, problems, warnings, reader.position.agreed)


def named_tiles(data: bytes | str) -> TileSet | None:
    """The tile set that a file names, if it names one."""
    return tile_set(split(data)[0])


def usual_profile(tiles: TileSet | str) -> Profile:
    """The rules that a tile set is usually played by, for a file that states none."""
    tiles = TILE_SETS[tiles] if isinstance(tiles, str) else tiles
    return replace(PROFILES["fise"] if tiles.key.startswith("spanish") else NASPA, tiles=tiles)


def _players(pragmas: dict[str, str], events: list[Event]) -> list[tuple[str, str]]:
    stated = (pragmas.get(f"player{n + 1}", "").split(None, 1) for n in range(MOST_PLAYERS))
    seats = [(tidy(words[0]), words[-1]) if words else None for words in stated]
    players = [seat for seat in seats if seat]
    if len(players) < 2:  # the nicknames on the turns fill the empty seats
        seen = dict.fromkeys(event.nickname for event in events if event.action)
        others = iter([(nickname, nickname) for nickname in seen if nickname not in dict(players)])
        players = [*filter(None, (seat or next(others, None) for seat in seats)), *others]
    if not 2 <= len(players) <= MOST_PLAYERS:
        raise NotationError(_("This is not a GCG file: it has no #player1 and #player2 lines."))
    return [(nickname, tidy(name)[: limits.NAME] or "?") for nickname, name in players]


def _as_played(profile: Profile, events: list[Event], players: int) -> Profile:
    """A file shows whether the last rack was doubled, and what a loss or a challenge cost."""
    actions = {event.action for event in events}
    penalty = Penalty.NOTHING if "#free-challenge" in actions else profile.penalty
    gains = {_gained(event) for event in events[-2 * MOST_PLAYERS :] if event.names_last_rack}
    going_out = GoingOut.TRANSFER if False in gains else GoingOut.DOUBLED
    rules = {event.action: event.rule for event in events if event.rule is not None}
    return replace(
        profile,
        penalty=Penalty.LOSE_TURN if LOST_TURN in actions else penalty,
        recycle_blanks=profile.recycle_blanks or "#recycled" in actions,
        resign_points=rules.get("#resigned", profile.resign_points),
        time_loss_points=rules.get("#lost-on-time", profile.time_loss_points),
        most_players=max(players, profile.most_players),
        going_out=going_out if True in gains else profile.going_out,
    )


def _gained(event: Event) -> bool:
    # A blank alone is worth nothing either way, and only a loser's line states a rack.
    return event.points > 0 if event.points else not event.rack


def _uncounted(game: Game) -> str | None:
    """The player whose tiles a scoreless ending left out, if there is one."""
    if not game.finished or game.position.lost or game.position.went_out is not None:
        return None
    racks = {t.player: t.move for t in game.turns if isinstance(t.move, LastRack)}
    if any(move.gained for move in racks.values()):
        return None
    return next((name for player, name in enumerate(game.players) if player not in racks), None)


def _on_line(event: Event, message: object) -> str:
    return _("line %(number)d: %(message)s") % {"number": event.line, "message": message}


@dataclass
class _Reader:
    nicknames: tuple[str, ...]
    profile: Profile
    position: Position  # with the file's running totals as its agreed scores
    bracketed: bool
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def step(self, event: Event) -> Step:
        before = self.position
        step = take(self._turn(event), before, self.profile)
        self.position = step.position
        if step.problem:
            self.problems.append(_on_line(event, step.problem))
            totals = plus(before.agreed, step.scorer, step.turn.agreed or 0)
            self.position = step.position._replace(agreed=totals)
        else:
            self._check_figures(event, step, before.agreed[step.scorer])
        self.warnings += [_on_line(event, doubt) for doubt in step.doubts]
        return step.settled()

    def _turn(self, event: Event) -> Turn:
        note, player = "\n".join(event.notes), self._player(event)
        if player is None:
            reason = _("“%(name)s” is not one of the players.") % {"name": event.nickname}
            return Turn(self.position.to_move, Unreadable(event.text, reason), note=note)
        if event.action == "#penalty":
            return Turn(player, Award("penalty", event.points or 0), note=note)
        if event.action in ("#resigned", "#lost-on-time"):
            return Turn(player, Loss(on_time=event.action != "#resigned"), note=note)
        agreed = event.points if event.total is None else event.total - self.position.agreed[player]
        try:
            move = self._move(event, player)
        except (RuleError, TileError) as error:
            return Turn(player, Unreadable(event.text, str(error)), (), agreed, note)
        if move == Challenge(stands=False):
            return Turn(self._challenger(event, player), move, (), agreed or None, note)
        if isinstance(move, Award) and move.reason == "challenge":
            # It is kept as a challenge if the rules give just these points for one.
            turn = Turn(self._challenger(event, player), Challenge(stands=True), (), agreed, note)
            step = take(turn, self.position, self.profile)
            if move.points and (step.problem, step.scorer, step.points) == (
                None,
                player,
                move.points,
            ):
                return turn
        rack = () if isinstance(move, LastRack) else self._rack(event)
        return Turn(player, move, rack, agreed, note)

    def _challenger(self, event: Event, scorer: int) -> int:
        if event.challenger in self.nicknames:
            return self.nicknames.index(event.challenger)
        play = self.position.last_play
        return (scorer + 1) % len(self.nicknames) if play and play.player == scorer else scorer

    def _player(self, event: Event) -> int | None:
        if self.nicknames.count(event.nickname) == 1:
            return self.nicknames.index(event.nickname)
        name, position = event.nickname.casefold(), self.position
        seats = [seat for seat, known in enumerate(self.nicknames) if known.casefold() == name]
        # Where two share a nickname, the running total tells them apart, or else whose turn it is.
        before = (event.total or 0) - (event.points or 0)
        seats.sort(key=lambda seat: (position.agreed[seat] != before, seat != position.to_move))
        return seats[0] if seats else None

    def _move(self, event: Event, player: int) -> Move:
        action, tiles = event.action, self.profile.tiles
        if action == "#recycled":
            return Recycle(NAMES[start_of(event.at)[0]])
        if event.at:
            return Play(event.at, word_of(action, tiles))
        if action in (LOST_TURN, "#free-challenge"):
            return Challenge(stands=True)
        action = self._loose(action)
        if action == "--":
            if not self.position.last_play or self.position.last_play.player != player:
                raise BadChallenge(_("This player has no play to withdraw."))
            return Challenge(stands=False)
        if action.startswith("-"):
            return exchange_or_pass(action[1:], tiles)
        if event.award and event.points is not None:
            return Award("time" if action.lower() == "(time)" else "challenge", event.points)
        if event.names_last_rack:
            left, position = tiles.rack(action[1:-1]), self.position
            unseen = position.went_out is not None and sorted(left) == sorted(position.unseen_tiles)
            return LastRack(_gained(event), () if unseen else left)
        raise NotationError(_("“%(text)s” cannot be read as a turn.") % {"text": event.text})

    def _rack(self, event: Event) -> Tiles:
        rack = event.rack.replace("_", "")  # an unknown tile
        try:
            return () if rack in _NO_RACK else self.profile.tiles.rack(self._loose(rack))
        except TileError as error:
            self.warnings.append(_on_line(event, error))
            return ()

    def _loose(self, text: str) -> str:
        return kept_apart(text, self.profile.tiles) if self.bracketed else text

    def _check_figures(self, event: Event, step: Step, total: int) -> None:
        # Some programs write a withdrawal as +0, with the total already rolled back.
        if event.points is None or (event.action == "--" and not event.points):
            points = step.expected
        else:
            points = event.points
        if points != step.expected:
            move = f"{event.at} {event.action}".strip()
            message = _("%(move)s is recorded as %(recorded)d, but scores %(points)d.")
            values = {"move": move, "recorded": points, "points": step.expected}
            self.problems.append(_on_line(event, message % values))
        if event.total is not None and event.total != total + points:
            message = _("The total is recorded as %(recorded)d, but adds up to %(sum)d.")
            values = {"recorded": event.total, "sum": total + points}
            self.problems.append(_on_line(event, message % values))
