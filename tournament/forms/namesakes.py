"""The question that every form asks of a name that is in the event already."""

from django import forms
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rackside.base.plain.errors import Refusal
from rackside.base.plain.values import digest
from tournament.core.snapshot import Player
from tournament.formats.people import Known, described, who_it_may_be
from tournament.models import Division
from tournament.services.club import known_people


class AsksWho(forms.Form):
    """`who` is hidden until there is a question. Ask under the lock, within `refusals_to`."""

    who = forms.CharField(
        label=gettext_lazy("Who is this?"), required=False, widget=forms.HiddenInput
    )

    def clean(self) -> None:
        self.answer = self.cleaned_data.pop("who", "")

    def identify(self, division: Division, player: Player) -> Known | None:
        """Which known person `player` is, if anyone. It refuses until the director has said."""
        people, several = known_people(division.event), division.event.main_divisions.count() > 1
        found = {known.player.person: known for known in who_it_may_be(people, player)}
        if not found:
            return None
        # "Another person" answers only for those who were shown, and another desk may add one.
        another = digest(sorted(found))
        choices = [(person, described(k, several)) for person, k in found.items()]
        choices.append((another, _("Another person")))
        self.fields["who"].widget = forms.RadioSelect(choices=choices)
        if self.answer not in (*found, another):
            self.fields["who"].widget.attrs["autofocus"] = True  # the form may be far down its page
            if all(known.night for known in found.values()):
                message = _("%(name)s may have been on another night. Say who this is.")
            else:
                message = _("%(name)s may be in this event already. Say who this is.")
            raise Refusal(message % {"name": player.name})
        return found.get(self.answer)

    def identify_within(self, division: Division, player: Player) -> Known | None:
        """As `identify`. But someone of another division is sent to be moved."""
        known, event = self.identify(division, player), division.event
        if known is None or known.division == division.name:
            return known
        theirs = event.main_divisions.get(name=known.division)
        self["who"].help_text = format_html(
            '<a href="{}?player={}&amp;target={}">{}</a>',
            reverse("mishap", args=[event.slug, theirs.position, "move"]),
            known.player.number,
            division.position,
            _("Move them to division %(name)s") % {"name": division.name},
        )
        raise Refusal(
            _("%(name)s is in division %(division)s already.")
            % {"name": known.player.name, "division": known.division}
        )
