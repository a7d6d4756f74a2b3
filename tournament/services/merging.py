"""Merging two people: in an event, and at a club on the season's other nights too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from rackside.base.access import level_of
from rackside.base.changes import Actor, Log, change
from rackside.base.models import Change, Level, User
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.values import from_json
from rackside.base.undo import undone
from tournament.core.namesakes import told_apart
from tournament.core.snapshot import Player, Snapshot
from tournament.mishaps.descriptions import Difference
from tournament.mishaps.merging import merge
from tournament.models import Event, Report
from tournament.services.club import known_people, night_name, nights_of
from tournament.services.mishaps import Correction, Edit
from tournament.services.pictures import change_picture
from tournament.storage.load import load_in_room
from tournament.storage.save import as_stored

MERGED = phrase("Merged %(name)s into %(kept)s")


@dataclass(frozen=True)
class Merger(Correction):
    double: Player
    kept: Player
    nights: Sequence[Event]  # the others of the season that have `double`

    @cached_property
    def differences(self) -> list[tuple[str, list[Difference]]]:
        """A person's identity is no fact of a snapshot, so it is told here."""
        found = dict(super().differences)
        both = [str(self.summary.values[key]) for key in ("name", "kept")]
        told = [Difference(_("One person"), both, [self.kept.name])]
        if self.nights:
            subject = _("Other nights, each undone in its own history")
            told.append(Difference(subject, [], list(map(night_name, self.nights))))
        if self.double.person in self._photos:
            goes, stays = (_("The photo of %(name)s") % {"name": name} for name in both)
            if self.kept.person in self._photos:
                told.append(Difference(_("Photo"), [goes, stays], [stays]))
            else:
                passed = _("It passes to %(name)s") % {"name": both[1]}
                told.append(Difference(_("Photo"), [goes], [passed]))
        first = next(iter(found), str(self.edits[0].new.title))
        return list((found | {first: told + found.get(first, [])}).items())

    @cached_property
    def _photos(self) -> dict[str, str]:
        """Those that the two have now, by person."""
        both = self.double.person, self.kept.person
        photos = self.edits[0].division.event.pictures.filter(person__identity__in=both)
        return dict(photos.values_list("person__identity", "content"))

    @property
    def cautions(self) -> list[str]:
        links = _(
            "The private link and the printed slip codes of the entry that goes will stop "
            "working. Those of the entry that stays go on."
        )
        return [*super().cautions, links]

    def store(self, log: Log, actor: Actor) -> None:
        reports = [report for edit in self.edits for report in _carried_reports(edit)]
        photos = self._photos
        super().store(log, actor)
        log.create(*reports)
        if self.double.person in photos and self.kept.person not in photos:
            photo = photos[self.double.person]
            change_picture(log, self.edits[0].division.event, self.kept.person, lambda _id: photo)
        user = User.objects.filter(username=actor.name).first()
        for night in self.nights:
            if user and level_of(user, night.space) is not Level.DIRECTOR:
                message = _("You do not direct %(night)s. Merge them on this night only.")
                raise Refusal(message % {"night": night_name(night)})
            with change(night.space, Actor(actor.name), self.summary) as own_log:
                if _has(night, self.double):
                    merger(night, self.double, self.kept).store(own_log, actor)


def merger(event: Event, double: Player, kept: Player, *, season: bool = False) -> Merger:
    """What it takes for `double` to be `kept`. Nothing is stored yet."""
    old = {division: load_in_room(division) for division in event.main_divisions}
    reported = set(
        Report.objects.filter(entry__division__event=event).values_list("pairing", flat=True)
    )
    new = merge(list(old.values()), double, kept, reported, club=event.club)
    # An opponent who is left with no game gets a bye, which a club does not have.
    if event.club and _open_games(list(old.values())) - _open_games(new):
        raise Refusal(_("One of their games in play cannot go on. Call it off first."))
    others = nights_of(event).exclude(pk=event.pk) if season else ()
    nights = [night for night in others if _has(night, double)]
    for night in nights:
        try:
            merger(night, double, kept)
        except Refusal as refusal:
            raise Refusal(f"{night_name(night)}: {refusal}") from refusal
    edits = [
        Edit(d, old[d], as_stored(d, old[d], now))
        for d, now in zip(old, new, strict=True)
        if now is not old[d]
    ]
    # Those that keep an entry come first, because a person with no entry is deleted.
    edits.sort(key=lambda edit: all(player.person != kept.person for player in edit.new.players))
    called = _names(event)
    name, kept_name = (called.get(player.person, player.name) for player in (double, kept))
    summary = replace(MERGED, values={"name": name, "kept": kept_name})
    return Merger(summary, edits, double, kept, nights)


def still_merged(event: Event, entry: Change) -> list[str]:
    """If `entry` is a merge, the season's other nights on which it was made and still stands."""
    if not event.club or from_json(Phrase, entry.summary).text != MERGED.text:
        return []

    def stands(night: Event) -> bool:
        same = night.space.changes.filter(summary=entry.summary)
        return same.exclude(number__in=list(undone(night.space))).exists()

    return [night_name(night) for night in nights_of(event).exclude(pk=event.pk) if stands(night)]


def _names(event: Event) -> dict[str, str]:
    """By person, with namesakes told apart."""
    people = known_people(event)
    places = [k.night or _("Division %(name)s") % {"name": k.division} for k in people.values()]
    return dict(zip(people, told_apart([k.player for k in people.values()], places), strict=True))


def _has(night: Event, player: Player) -> bool:
    return night.people.filter(identity=player.person).exists()


def _open_games(divisions: Sequence[Snapshot]) -> set[str]:
    return {game.id for snapshot in divisions for _round, game in snapshot.games() if game.open}


def _carried_reports(edit: Edit) -> Iterator[Report]:
    """Copies of the reports on the double's open games, which saving drops as reseated."""
    before, after = ({g.id: g for _round, g in side.games()} for side in (edit.old, edit.new))
    for report in Report.objects.filter(entry__division=edit.division).select_related("entry"):
        was, now = before[report.pairing_id], after.get(report.pairing_id)
        if now and now.open and now.players != was.players and report.version == was.version:
            number = now.players[was.players.index(report.entry.number)]
            entry = edit.division.entries.get(number=number)
            yield Report(pairing_id=now.id, entry=entry, version=now.version, result=report.result)
