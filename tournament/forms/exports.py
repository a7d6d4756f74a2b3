"""The spellings that a file for rating asks for."""

from collections.abc import Sequence
from typing import Any

from rackside.base.forms import ChangesForm, NameField
from tournament.formats.spellings import Unspelled
from tournament.models import Event


class SpellingsForm(ChangesForm):
    """A field for each person, named by their id."""

    def __init__(self, data: Any, asked: Sequence[Unspelled], event: Event) -> None:
        super().__init__(data)
        for player, label, reason in asked:
            self._ask(player.person, label, player.spelling, reason)
        # Somebody else may have spelled a name since the page was shown.
        for person in event.people.all() if data else ():
            if person.identity in data and person.identity not in self.fields:
                self._ask(person.identity, person.name, person.spelling)

    def _ask(self, person: str, label: str, spelling: str, reason: str = "") -> None:
        self.fields[person] = NameField(
            label=label, help_text=reason, initial=spelling, required=False
        )

    def refuse(self, unspelled: Sequence[Unspelled]) -> None:
        """A spelling may also be the name of somebody who is not on the form."""
        for player, label, reason in unspelled:
            if player.person in self.fields:
                self[player.person].help_text = ""
                self.add_error(player.person, reason)
            else:
                self.add_error(None, f"{label}: {reason}")
