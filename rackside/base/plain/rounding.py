"""The one way in which a figure is rounded and written for people to read."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal


def rounded(figure: float, places: int) -> float:
    """A half goes away from zero, as in a spreadsheet. `round` would take it to the even digit."""
    # Fifteen digits drop the error of binary fractions, in which 1.15 * 100 is 114.99999999999999.
    exact = Decimal(f"{figure:.15g}")
    return float(exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP)) or 0.0  # never -0.0


def whole(figure: float) -> int:
    return int(rounded(figure, 0))


def halves(number: float) -> str:
    """Wins or losses as players write them: 3½."""
    if number < 0:
        return "−" + halves(-number)
    return f"{int(number) or ''}½" if number % 1 else str(int(number))


def signed(number: float) -> str:
    """A spread, or wins that are added: +47, −½ or 0."""
    return "+" * (number > 0) + halves(number) if number else "0"


def both_scores(scores: Sequence[int]) -> str:
    """A game's result: 412–388, or −50 – 0."""
    return (" – " if min(scores) < 0 else "–").join(map(halves, scores))
