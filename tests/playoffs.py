"""Made-up divisions at set points of a playoff. Ada, Bram, Cleo and Dov are seeds 1 to 4."""

from dataclasses import replace

from tests.made_up import field, in_playoff, with_rounds

MAIN = with_rounds(
    field(8, length=1), [(1, 8, 500, 300), (2, 7, 480, 300), (3, 6, 460, 300), (4, 5, 440, 300)]
)
# Dov beats Ada on spread, and Bram beats Cleo.
SEMI_FINALS = [(1, 4, 400, 390), (2, 3, 420, 320)], [(1, 4, 350, 394), (2, 3, 430, 330)]


def in_the_final(length=1, **options):
    """Dov leads Bram 1–0 with game 2 out, and Cleo has beaten Ada for third place."""
    later = [(2, 4, 371, 402), (1, 3, 333, 444)], [(2, 4)]
    main = replace(MAIN, length=length)
    return in_playoff(main, (2, 3), *SEMI_FINALS, *later, third_place=1, **options)


def won_by_dov(length=1, **options):
    later = [(2, 4, 371, 402), (1, 3, 333, 444)], [(2, 4, 388, 455)]
    main = replace(MAIN, length=length)
    return in_playoff(main, (2, 3), *SEMI_FINALS, *later, third_place=1, **options)
