"""Writing GCG in the form that Quackle, Macondo and MAGPIE all read."""

import re
from collections.abc import Iterator, Sequence

from games.rules.endings import loss_cost
from games.rules.game import Game
from games.rules.gcg.lines import PENALTY_NOTE
from games.rules.notation import write_move
from games.rules.profiles import Penalty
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
from lexicon.tiles import ENGLISH, spell
from rackside.base.plain.i18n import gettext as _
from rackside.base.plain.text import lines, tidy

LOST_TURN = "#unsuccessful-challenge"  # Macondo's note on the pass that stands for one


def write_gcg(game: Game, title: str = "", lexicon: str = "") -> str:
    """The game with the scores that the players agreed. Save it as UTF-8."""
    nicknames = _nicknames(game.players)
    text = ["#character-encoding UTF-8"]
    for number, name in enumerate(game.players):
        text.append(f"#player{number + 1} {nicknames[number]} {tidy(name)}")
    tiles = "" if game.profile.tiles.key == ENGLISH.key else game.profile.tiles.key
    pragmas = {"title": title, "lexicon": lexicon, "tile-distribution": tiles}
    text += [f"#{name} {tidy(value)}" for name, value in pragmas.items() if value]
    totals = [0] * len(nicknames)
    # Other programs look for time lines after the last racks.
    for place, step in sorted(enumerate(game.steps), key=lambda p: is_penalty(p[1].turn.move)):
        totals[step.scorer] += step.agreed
        nickname, total = nicknames[step.scorer], totals[step.scorer]
        if action := _action(game, place):
            rack = spell(_rack(game.steps, place))
            points = step.points if _is(step, Award) else step.agreed
            text.append(f">{nickname}: {rack} {action} {points:+d} {total}")
        if reason := _penalty_note(game, step):
            move = step.turn.move
            rule = f" rule={loss_cost(move.on_time, game.profile)}" if type(move) is Loss else ""
            text.append(f"#note #{reason} {nickname} {step.agreed:+d} {total}{rule}")
        for note in filter(None, map(tidy, _notes(step, action))):
            text.append(f"#note “{note}”" if PENALTY_NOTE.fullmatch(note) else f"#note {note}")
    return "\n".join(text) + "\n"


def caveats(game: Game) -> list[str]:
    """What the file will hold, or lack, that may trouble other programs."""
    steps = game.steps
    rackless = any(
        _action(game, place).startswith("-") and not _rack(steps, place)
        for place in range(len(steps))
    )
    paid = any(_is(step, Challenge) and step.points < 0 and not _withdrawn(step) for step in steps)
    found = {
        _("Other programs may not read a third or fourth player."): len(game.players) > 2,
        _("Other programs may not read a penalty that the challenger pays."): paid,
        _("Some programs need a rack on each pass and exchange, and one is unknown."): rackless,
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


def _is(step: Step, kind: type) -> bool:
    return isinstance(step.turn.move, kind)


def _withdrawn(step: Step) -> bool:
    return isinstance(step.turn.move, Challenge) and not step.turn.move.stands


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


def _action(game: Game, place: int) -> str:
    """What goes between the rack and the points; nothing for a turn that has no line."""
    step = game.steps[place]
    if step.problem:
        return "-" if isinstance(step.turn.move, TAKES_A_TURN) else ""
    if _only_a_note(game, step):
        return ""
    if step.laid:
        play = step.laid.play
        word = (THROUGH if i in play.through else tile for i, tile in enumerate(play.word))
        return f"{play.at} {spell(word)}"
    match move := step.turn.move:
        case Pass() | Exchange():
            return write_move(move)
        case Challenge(stands=False):
            return "--" if game.steps[place - 1].laid else ""
        case Challenge() if step.agreed:
            return "(challenge)"
        case Challenge() if game.profile.penalty is Penalty.LOSE_TURN:
            return "-" if step.position.went_out is None else ""
        case LastRack():
            return f"({spell(move.tiles or step.position.unseen_tiles)})"
        case Award() if move.reason != "penalty":
            return f"({move.reason})"
        case _:
            return "(time)" if is_penalty(move) and step.agreed else ""


def _rack(steps: Sequence[Step], place: int) -> Tiles:
    """The stated rack, or else the tiles that the record proves were on it. None is made up."""
    step = steps[place]
    move = step.turn.move
    if isinstance(move, LastRack):
        return () if move.gained else move.tiles or step.position.unseen_tiles
    if _withdrawn(step) and not step.problem:
        return _rack(steps, place - 1)
    if step.turn.rack or step.used:
        return step.turn.rack or step.used
    lost_turn = isinstance(move, Challenge) and not step.agreed
    if not (isinstance(move, Pass) or lost_turn):
        return ()
    # A pass leaves the rack as it was, so the player's next turn shows some of it.
    for later in range(place + 1, len(steps)):
        turn = steps[later].turn
        if turn.player == step.scorer and isinstance(turn.move, (*TAKES_A_TURN, Recycle, LastRack)):
            return _rack(steps, later)
    return ()


def _notes(step: Step, action: str) -> Iterator[str]:
    if step.problem:
        yield f"{write_move(step.turn.move)}: {step.problem}"
    elif isinstance(step.turn.move, Recycle):
        yield _("The blank on %(square)s was recycled.") % {"square": step.turn.move.square}
    elif action == "-" and _is(step, Challenge):
        yield LOST_TURN
    yield from lines(step.turn.note)
