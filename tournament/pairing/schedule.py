"""Which system pairs which rounds."""

from tournament.core.plan import Stage
from tournament.core.snapshot import Game, Snapshot
from tournament.pairing.systems import system_named

CLOSING_ROUNDS = 4
USUAL = Stage(1, "swiss")


def schedule(division: Snapshot) -> tuple[Stage, ...]:
    """The director's, else the proposed one."""
    return division.plan.schedule or proposed(division)


def proposed(division: Snapshot) -> tuple[Stage, ...]:
    """Whole round robins if they fit; else quartiles in a long event, Swiss, then contenders."""
    length = division.length
    if length is None:
        return (USUAL,)
    # Those who played and left still count, or a withdrawal would upset a round robin.
    seen = {player for _, game in division.games() if game.b for player in game.players}
    count = sum(not p.withdrawn or p.number in seen for p in division.players)
    cycle = max(count - 1 + count % 2, 1)
    if cycle <= length:
        stages = [Stage(1, "round-robin"), Stage(length - length % cycle + 1, "contenders")]
    else:
        closing = Stage(length - min(CLOSING_ROUNDS, length // 3) + 1, "contenders")
        opening = [Stage(1, "quartiles"), Stage(4, "swiss")] if length >= 8 else [USUAL]
        stages = [*opening, closing]
    return tuple(stage for stage in stages if stage.first <= length)


def spans(division: Snapshot) -> list[tuple[Stage, int | None]]:
    """The schedule's stages in order, each with its last round if that is known."""
    stages = sorted(schedule(division), key=lambda stage: stage.first)
    if stages[0].first > 1:
        stages.insert(0, USUAL)
    ends = [*(stage.first - 1 for stage in stages[1:]), division.length]
    return list(zip(stages, ends, strict=True))


def next_stage(division: Snapshot) -> Stage:
    number = len(division.rounds) + 1
    return [stage for stage, _last in spans(division) if stage.first <= number][-1]


def waiting_for(division: Snapshot, stage: Stage) -> list[Game]:
    """The games that must be in before `stage` can pair the next round."""
    if not system_named(stage.system).needs_standings:
        return []
    source = division.after(max(len(division.rounds) - stage.lag, 0))
    return [game for round_ in source.rounds for game in round_.open_games]
