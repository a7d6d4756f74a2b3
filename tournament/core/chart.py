"""A player's rank after each round, as points for an SVG."""

from dataclasses import dataclass

LEFT, RIGHT, TOP, BOTTOM = 34, 310, 12, 112  # of the plot, in a view box of 320 by 140


@dataclass(frozen=True)
class Chart:
    rounds: int
    ranks: str  # for those who cannot see it
    points: str
    lowest: int  # the rank at the foot of the plot


def rank_chart(ranks: list[int], field: int) -> Chart | None:
    """None until there are two rounds to join."""
    if len(ranks) < 2 or field < 2:
        return None
    # The plot ends a little below the player's worst rank, so that a leader's line is not flat.
    lowest = min(field, max(ranks) // 5 * 5 + 5)
    across, down = (RIGHT - LEFT) / (len(ranks) - 1), (BOTTOM - TOP) / (lowest - 1)
    points = (f"{LEFT + i * across:.0f},{TOP + (r - 1) * down:.0f}" for i, r in enumerate(ranks))
    return Chart(len(ranks), ", ".join(map(str, ranks)), " ".join(points), lowest)
