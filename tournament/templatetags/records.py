"""What pages say about a record beside its pairing."""

from collections.abc import Iterator
from typing import NamedTuple

from django import template
from django.utils.translation import gettext as _

from games.forms.rules import PlayRulesForm
from lexicon.services import list_for
from lexicon.tiles.sets import name_of
from tournament.services.recorded_pairings import (
    RecordedPairing,
    address,
    result_conflicts,
    title_of,
)

register = template.Library()
register.filter(title_of)
register.filter(address)
register.simple_tag(result_conflicts, name="record_questions")


class RuleDifference(NamedTuple):
    rule: object
    here: object
    in_event: object


@register.filter
def rule_differences(link: RecordedPairing) -> list[RuleDifference]:
    """Only rules of play count: the spread of a bye is nothing to a record."""
    return [rule for rule in _rules(link) if rule.here != rule.in_event]


def _rules(link: RecordedPairing) -> Iterator[RuleDifference]:
    division = link.pairing.round.division
    profiles = link.played.profile, division.event.profile
    chosen = link.record.word_list, division.word_list
    lists = map(list_for, chosen, (profile.tiles for profile in profiles))
    yield RuleDifference(_("Word list"), *(found or _("no word list") for found in lists))
    here, in_event = (name_of(profile.tiles) for profile in profiles)
    if here == in_event and profiles[0].tiles != profiles[1].tiles:  # it was typed again
        in_event = _("%(name)s (in use now)") % {"name": in_event}
    yield RuleDifference(_("Tile set"), here, in_event)
    for field in PlayRulesForm(None, profiles[0]):
        words = dict(getattr(field.field, "choices", ()))
        values = (getattr(profile, field.name) for profile in profiles)
        yield RuleDifference(field.label, *(_in_words(words.get(v, v)) for v in values))


def _in_words(value: object) -> object:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return _("(empty)") if value is None else value
