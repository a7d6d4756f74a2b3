"""Writing GCG in the form that Quackle, Macondo and MAGPIE all read."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.rules.endings import loss_cost
from games.rules.game import Game
from games.rules.gcg.headers import header_lines, rack_lines
from games.rules.gcg.lines import LOST_TURN, has_meaning
from games.rules.notation import write_move
from games.rules.position import Position
from games.rules.profiles import GoingOut, Penalty
from games.rules.racks import positions_before, proven_racks, withdraws
from games.rules.steps import Step
from games.rules.turns import (
    TAKES_A_TURN,
    THROUGH,
    Award,
    Challenge,
    Exchange,
    LastRack,
    Loss,
    Pass,
    Recycle,
    Tiles,
    is_penalty,
)
from lexicon.tiles import TILE_SETS, spell
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import lines, tidy


class _Line(NamedTuple):
    step: Step
    before: Position
    rack: Tiles
    action: str  # between the rack and the points; nothing for a turn that is only a note


def write_gcg(game: Game, title: str = "", lexicon: str = "") -> str:
    """The game with the scores that the players agreed. Save it as UTF-8."""
    nicknames = _nicknames(game.players)
    players = zip(nicknames, game.players, strict=True)
    head = [f"#player{n} {nickname} {tidy(name)}" for n, (nickname, name) in enumerate(players, 1)]
    pragmas, noted = header_lines(game, title, lexicon)
    body, totals = [], [0] * len(nicknames)
    # Other programs look for time lines after the last racks.
    for line in sorted(_lines(game), key=lambda line: is_penalty(line.step.turn.move)):
        step = line.step
        totals[step.scorer] += step.agreed
        if line.action:
            points = step.points if _is(step, Award) else step.agreed
            figures = f"{points:+d} {totals[step.scorer]}"
            body.append(f">{nicknames[step.scorer]}: {spell(line.rack)} {line.action} {figures}")
        own = _own_note(game, line, nicknames[step.turn.player], totals[step.scorer])
        body += [f"#note {note}" for note in filter(None, (own, *_comments(step)))]
    body[1:1] = noted  # MAGPIE refuses a note before the first turn
    return "\n".join(["#character-encoding UTF-8", *head, *pragmas, *body, *rack_lines(game), ""])


def caveats(game: Game) -> list[str]:
    """What the file will hold, or lack, that may trouble other programs."""
    steps, written = game.steps, _lines(game)
    rackless = {line.action for line in written if not line.rack}
    found = {
        _("Other programs may not read a third or fourth player."): len(game.players) > 2,
        _("Other programs may not have this tile set."): (
            game.profile.tiles.key not in TILE_SETS.keys() - {"spanish-na"}
        ),
        _("Other programs may not read a penalty that the challenger pays."): any(
            _is(step, Challenge) and step.points < 0 and not withdraws(step) for step in steps
        ),
        _("Some programs need a rack on each pass and exchange, and one is unknown."): any(
            action.startswith("-") for action in rackless
        ),
        _("Quackle may misread a bonus or a time penalty, as no tile of its rack is known."): (
            rackless & {"(challenge)", "(time)"}
        ),
        _("MAGPIE refuses an exchange of unknown tiles."): any(
            re.fullmatch(r"-\d", line.action) for line in written
        ),
        _("MAGPIE takes a play for going out if the bag is empty and its rack is not known."): any(
            line.step.laid and not line.before.bag and len(line.rack) < _held(line)
            for line in written
        ),
        _("MAGPIE refuses a last rack that is transferred, not doubled."): (
            game.profile.going_out is GoingOut.TRANSFER
            and any(isinstance(turn.move, LastRack) and turn.move.gained for turn in game.turns)
        ),
        _("A recycled blank is only a note, so other programs may score later plays lower."): any(
            _is(step, Recycle) for step in steps
        ),
        _("An early ending or a penalty is only a note, so other programs show other totals."): any(
            _only_a_note(game, step) for step in steps
        ),
        _("A turn that is in conflict is written as a pass, with its move in a note."): any(
            step.problem for step in steps
        ),
    }
    return [caveat for caveat, applies in found.items() if applies]


def _nicknames(names: Sequence[str]) -> list[str]:
    short = [re.sub(r"\W+", "_", tidy(name)).strip("_") or "player" for name in names]
    distinct = len({nickname.casefold() for nickname in short}) == len(short)
    return short if distinct else [f"{name}_{number}" for number, name in enumerate(short, 1)]


def _lines(game: Game) -> list[_Line]:
    found: list[_Line] = []
    for step, before, proven in zip(
        game.steps, positions_before(game), proven_racks(game), strict=True
    ):
        rack = found[-1].rack if withdraws(step) else _rack(step, before, proven)
        found.append(_Line(step, before, rack, _action(game, step, before, rack)))
    return found


def _rack(step: Step, before: Position, proven: Tiles) -> Tiles:
    """The stated rack, unless more is proved once the bag is empty, when it must be whole."""
    if isinstance(move := step.turn.move, LastRack):
        return () if move.gained else move.tiles or step.position.unseen_tiles
    stated = step.turn.rack if step.turn.player == step.scorer else ()
    if stated and (before.bag or len(proven) <= len(stated)):
        return stated
    return proven if set(step.used) <= set(proven) else step.used


def _held(line: _Line) -> int:
    return line.before.held[line.step.scorer]


def _is(step: Step, kind: type) -> bool:
    return isinstance(step.turn.move, kind)


def _penalty_note(game: Game, step: Step) -> str:
    """The reason for points off, where a time line cannot say it."""
    match move := None if step.problem else step.turn.move:
        case Loss():
            return "lost-on-time" if move.on_time else "resigned"
        case Award(reason="penalty"):
            return "penalty"
    return "time" if move and is_penalty(move) and step.agreed < 0 and _cut_short(game) else ""


def _cut_short(game: Game) -> bool:
    return game.position.lost and not game.position.ended(game.profile)


def _only_a_note(game: Game, step: Step) -> bool:
    return bool(_penalty_note(game, step)) and not game.position.ended(game.profile)


def _action(game: Game, step: Step, before: Position, rack: Tiles) -> str:
    if step.problem:
        return "-" if isinstance(step.turn.move, TAKES_A_TURN) else ""
    if _only_a_note(game, step):
        return ""
    if step.laid:
        play = step.laid.play
        word = (THROUGH if i in play.through else tile for i, tile in enumerate(play.word))
        return f"{play.at} {spell(word)}"
    match move := step.turn.move:
        case Exchange(tiles=()) if move.count == len(rack) == before.held[step.scorer]:
            return f"-{spell(rack)}"
        case Pass() | Exchange():
            return write_move(move)
        case Challenge():
            return _challenge_action(game, step, before)
        case LastRack():
            return f"({spell(move.tiles or step.position.unseen_tiles)})"
        case Award() if move.reason != "penalty":
            return f"({move.reason})"
        case _:
            return "(time)" if is_penalty(move) and step.agreed else ""


def _challenge_action(game: Game, step: Step, before: Position) -> str:
    if withdraws(step):
        return "--" if before.last_play and before.last_play.words else ""
    if step.agreed:
        return "(challenge)"
    return "-" if game.profile.penalty is Penalty.LOSE_TURN and before.went_out is None else ""


def _own_note(game: Game, line: _Line, nickname: str, total: int) -> str:
    """What the line cannot say, in the form that `lines.py` reads back."""
    step, move = line.step, line.step.turn.move
    if step.problem:
        return tidy(f"{write_move(move)}: {step.problem}")
    if reason := _penalty_note(game, step):
        rule = f" rule={loss_cost(move.on_time, game.profile)}" if type(move) is Loss else ""
        return f"#{reason} {nickname} {step.agreed:+d} {total}{rule}"
    if isinstance(move, Recycle):
        return f"#recycled {nickname} {move.square} {spell(step.turn.rack)}".rstrip()
    if not isinstance(move, Challenge):
        return ""
    if line.action == "-":
        return LOST_TURN
    if line.action:
        return f"#challenged {nickname}" if len(game.players) > 2 else ""
    free = "" if game.profile.penalty is Penalty.LOSE_TURN else " free"
    return f"#challenged {nickname}{free}" if move.stands else ""


def _comments(step: Step) -> Iterator[str]:
    for note in map(tidy, lines(step.turn.note)):
        yield f"“{note}”" if has_meaning(note) else note
