"""Automatic rounds: the last result that a round needs pairs and publishes the next."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AutomaticRounds:
    on: bool = False
    seconds: int = 30  # from pairing to publishing, in which anyone at the desk can stop it
    start_clock: bool = False
