"""Questions about lines of results, of which one answer settles all the lines that are alike."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rackside.base.plain.i18n import gettext as _
from tournament.formats.questions import Option
from tournament.formats.reading import Notes, Place
from tournament.formats.sheets.games.slips import on_lines


@dataclass
class Doubt:
    """One question, put at the first of the lines that it settles."""

    topic: str
    text: str
    options: Sequence[Option]
    usual: str | None = None
    places: list[Place] = field(default_factory=list)

    def ask(self, notes: Notes, *more: str) -> str | None:
        text = " ".join((self.text, *more))
        return notes.ask(self.places[0], self.topic, text, *self.options, usual=self.usual)


@dataclass
class Doubts:
    notes: Notes
    asked: dict[object, Doubt] = field(default_factory=dict)

    def ask(self, place: Place, doubt: Doubt, alike: object = None) -> str | None:
        doubt = self.asked.setdefault((doubt.topic, doubt.usual, alike), doubt)
        doubt.places.append(place)
        return doubt.ask(self.notes)

    def name_lines(self) -> None:
        """Once all the lines are read."""
        for doubt in self.asked.values():
            if doubt.places[1:]:
                text = _("The answer is for every line like it.")
                doubt.ask(self.notes, text, on_lines(doubt.places))
