"""A notable word of a game."""

from dataclasses import dataclass
from enum import StrEnum

from rackside.base.plain.values import digest


class Origin(StrEnum):
    ACCEPTED = "accepted"  # typed at the desk, or a claim that the desk or the opponent accepted
    CLAIMED = "claimed"  # on one player's word alone, so it is neither public nor in any ranking
    RECORDED = "recorded"  # from the game's record, which alone can change it


class Verdict(StrEnum):
    ACCEPTABLE = "acceptable"
    PHONY = "phony"
    UNLISTED = "unlisted"  # a practice list lacks it, which makes it a phony until it is allowed
    UNCHECKED = "unchecked"  # there is no word list


@dataclass(frozen=True)
class NotableWord:
    by_b: bool  # played by the game's second player
    word: str  # in capitals, with a blank as a small letter
    score: int
    origin: Origin = Origin.ACCEPTED
    starred: bool = False  # typed as a phony, which is believed where there is no word list
    allowed: bool = False  # the desk knows it for a good word, whatever a practice list says
    # Given by the division's word list each time that it is loaded, and never stored.
    verdict: Verdict = Verdict.UNCHECKED

    def __str__(self) -> str:
        return f"{self.word}*" if self.phony else self.word

    @property
    def phony(self) -> bool:
        if self.verdict is Verdict.UNCHECKED:
            return self.starred
        return self.verdict is not Verdict.ACCEPTABLE

    @property
    def in_doubt(self) -> bool:
        """It wins nothing now, but the desk can make it count."""
        return self.verdict is Verdict.UNLISTED or (
            self.origin is Origin.CLAIMED and not self.phony
        )

    @property
    def key(self) -> tuple[bool, str]:
        """The same for two accounts of one play."""
        return self.by_b, self.word.upper()

    @property
    def id(self) -> str:
        """Names it within its game, just as it was shown."""
        return digest(self.by_b, self.word, self.score, self.origin.value)
