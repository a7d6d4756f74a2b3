"""Automatic rounds: the last result that a round needs pairs and publishes the next."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

LONGEST_COUNT = 600  # seconds


@dataclass(frozen=True)
class AutomaticRounds:
    on: bool = False
    # From pairing to publishing, in which anyone at the desk can stop it.
    seconds: Annotated[int, Field(ge=0, le=LONGEST_COUNT)] = 30
    start_clock: bool = False
