"""Reading an event's change log: finding changes, and telling them in a director's words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from operator import or_

from django.apps import apps
from django.db.models import Q
from django.forms import Form
from django.utils.translation import gettext as _

from games.rules.profiles import Profile
from lexicon.models import WordList
from rackside.base.changes import Columns, author, columns
from rackside.base.models import Change
from rackside.base.plain.i18n import Phrase
from rackside.base.plain.text import search_words
from rackside.base.plain.values import from_json
from rackside.base.undo import RowChange, written
from tournament.core.automatic import AutomaticRounds
from tournament.core.bracket import Bracket, division_title
from tournament.core.plan import Plan
from tournament.core.playoff import game_title
from tournament.core.prizes.prize_list import PrizeList
from tournament.core.prizes.titles import title
from tournament.core.snapshot import Kind, PairingRow, Start
from tournament.core.team_rules import TeamRules
from tournament.core.timetable import Timetable
from tournament.core.words import NotableWord
from tournament.forms.automatic import AutomaticForm
from tournament.forms.rules import RulesForm
from tournament.forms.teams import TeamRulesForm
from tournament.mishaps import descriptions
from tournament.mishaps.playoff_facts import bracket_facts
from tournament.models import Entry, Event, Picture, Round
from tournament.storage.load import load
from tournament.tables.timetable import timetable_facts

NAMESAKES = 10  # a search that fits more players than this is not a search for one of them


def search(event: Event, text: str) -> list[int]:
    """The numbers, newest first, of the changes that have each word or touch the player named."""
    log = event.space.changes.order_by("-number")
    words = search_words(text)
    if not words:
        return list(log.values_list("number", flat=True))
    entries = Entry.objects.filter(division__event=event).values_list(
        "pk", "person", "person__name"
    )
    # In quotes, an id is found only as a whole value, and never within a picture's base64.
    named = [
        Q(rows__icontains=f'"{entry}"') | Q(rows__icontains=f'"{person}"')
        for entry, person, name in entries
        if _has(name, words)
    ]
    touching = log.filter(reduce(or_, named)) if 0 < len(named) <= NAMESAKES else log.none()
    found = set(touching.values_list("number", flat=True))
    return [
        number
        for number, who, summary in log.values_list("number", "who", "summary")
        if number in found or _has(f"{author(who)} {from_json(Phrase, summary)}", words)
    ]


def _has(text: str, words: Sequence[str]) -> bool:
    """A number must match whole, so that round 4 does not find a score of 412."""
    own = search_words(text)
    runs = ["".join(own[start:]) for start in range(len(own))]  # `annemarie` finds Anne-Marie
    return all(
        word in own if word.isdecimal() else any(run.startswith(word) for run in runs)
        for word in words
    )


class HistoryFormatter:
    """Tells `changes` in a fixed number of queries. They supply the names of what is gone."""

    def __init__(self, event: Event, changes: Sequence[Change]) -> None:
        self.event = event
        self.known: dict[str, Columns] = {
            row.pk: row.after or row.before or {} for entry in changes for row in written(entry)
        }
        entries = Entry.objects.filter(division__event=event)
        rounds = Round.objects.filter(division__event=event)
        lists = {row.get("word_list_id") for row in self._sides(changes)}
        for rows in (
            event.divisions.values("id", "name", "source_id"),
            event.people.values("id", "name"),
            entries.values("id", "person_id", "division_id", "number"),
            rounds.values("id", "division_id", "number"),
            WordList.objects.filter(pk__in=lists - {None} or [""]).values("id", "name"),
        ):
            self.known |= {row["id"]: dict(row) for row in rows}
        playoffs = map(load, event.divisions.filter(source__isnull=False))
        self.stages = {
            game.id: game_title(playoff, number, game)
            for playoff in playoffs
            for number, game in playoff.games()
        }

    @staticmethod
    def _sides(changes: Sequence[Change]) -> Iterator[Columns]:
        rows = (row for entry in changes for row in written(entry))
        return (side for row in rows for side in (row.before, row.after) if side)

    def tell(self, entry: Change) -> list[descriptions.Difference]:
        sides: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for row in written(entry):
            if row.model == Picture._meta.label_lower:
                self._picture(row, sides)
            elif subject := self._subject(row):
                for found, values in zip(sides[subject], (row.before, row.after), strict=True):
                    found += self._facts(row, _defaults(row.model) | values) if values else []
        return [
            d for subject, both in sides.items() for d in descriptions.difference(subject, *both)
        ]

    def _picture(self, row: RowChange, sides: dict[str, tuple[list[str], list[str]]]) -> None:
        """One is replaced by deleting its row and then making another."""
        person = (row.after or row.before or {}).get("person_id")
        was, now = sides[self._name(person) if person else self.event.name]
        one = _("A photo") if person else _("A logo")
        another = _("Another photo") if person else _("Another logo")
        was += [one] if row.before else []
        now += [another if one in was else one] if row.after else []

    def _subject(self, row: RowChange) -> str:
        values = row.after or row.before or {}
        match row.model.rpartition(".")[2]:
            case "pairing":
                return self._round(values["round_id"])
            case "round":
                return self._round(row.pk)
            case "entry":
                return self._player(row.pk)
            case "person":
                return self._name(row.pk)
            case "division":
                return self._title(row.pk)
            case "notice":
                return _("Notices")
            case "event" | "space":
                return self.event.name
        return ""

    def _facts(self, row: RowChange, values: Columns) -> list[str]:
        match row.model.rpartition(".")[2]:
            case "pairing":
                stage = self.stages.get(row.pk)  # a game that has left the bracket has none
                return [f"{stage}: {self._pairing(values)}" if stage else self._pairing(values)]
            case "round" if not self._is_playoff(values["division_id"]):
                return [descriptions.round_fact(values["published"])]
            case "entry" if self._is_playoff(values["division_id"]):
                seeded = _("Seed %(number)d of the playoff") % {"number": values["number"]}
                return [seeded, *descriptions.facts({"withdrawn": values["withdrawn"]})]
            case "division" if values["bracket"]:  # all else follows its own division
                return list(bracket_facts(from_json(Bracket, values["bracket"])))
            case "division":
                return [*descriptions.facts(values), *self._division(row, values)]
            case "notice":
                return [values["text"]]
            case "event":
                return [*descriptions.facts(values), *_event_rules(row, values)]
        return descriptions.facts(values)

    def _pairing(self, values: Columns) -> str:
        game = PairingRow(
            1,
            2 if values["b_id"] else None,
            values["score_a"],
            values["score_b"],
            Kind(values["kind"]),
            values["table"],
            started=Start(values["started"]),
            record=values["record_id"],
            words=from_json(tuple[NotableWord, ...], values["words"] or ()),
        )
        names = {1: self._player(values["a_id"]), 2: self._player(values["b_id"])}
        return descriptions.row_fact(game, names)

    def _division(self, row: RowChange, values: Columns) -> Iterator[str]:
        if word_list := values["word_list_id"]:
            yield _("Word list: %(name)s") % {"name": self._name(word_list)}
        if row.altered & {"plan", "prize_list"}:
            names: dict[int, str] = defaultdict(lambda: _("a removed player"))
            for pk, known in self.known.items():
                if "person_id" in known and known.get("division_id") == row.pk:
                    names[known["number"]] = self._player(pk)
            yield from descriptions.plan_facts(from_json(Plan, values["plan"]), names)
            prize_list = from_json(PrizeList, values["prize_list"])
            yield from descriptions.prize_facts(prize_list, names)
            yield from descriptions.turn_facts(prize_list) if _same_prizes(row) else ()

    def _name(self, pk: str) -> str:
        return str(self.known.get(pk, {}).get("name", _("(removed)")))

    def _is_playoff(self, division: str) -> bool:
        return bool(self.known.get(division, {}).get("source_id"))

    def _title(self, division: str) -> str:
        return str(division_title(self._name(division), playoff=self._is_playoff(division)))

    def _player(self, entry: str) -> str:
        return self._name(self.known.get(entry, {}).get("person_id", ""))

    def _round(self, pk: str) -> str:
        if (round_ := self.known.get(pk)) is None:
            return _("A round that was unpaired later")
        if self._is_playoff(round_["division_id"]):  # its rounds mean nothing to people
            return self._title(round_["division_id"])
        values = {"name": self._name(round_["division_id"]), "round": round_["number"]}
        return _("Division %(name)s, round %(round)d") % values


@cache
def _defaults(model: str) -> Columns:
    """For the columns that an older release's log does not have."""
    return columns(apps.get_model(model)())


def _same_prizes(row: RowChange) -> bool:
    """Only then are their turns worth telling: a prize added or removed shifts many others."""
    lists = (
        from_json(PrizeList, (side or {}).get("prize_list", {})) for side in (row.before, row.after)
    )
    before, after = (sorted(map(title, each.prizes)) for each in lists)
    return before == after


def _event_rules(row: RowChange, values: Columns) -> Iterator[str]:
    if "rules" in row.altered:
        yield from _shown(RulesForm(None, from_json(Profile, values["rules"])))
    if "times" in row.altered:
        yield from timetable_facts(from_json(Timetable, values["times"]))
    if "automatic" in row.altered:
        settings = from_json(AutomaticRounds, values["automatic"])
        yield from _shown(AutomaticForm(initial=vars(settings)))
    if "team_rules" in row.altered:
        yield from _shown(TeamRulesForm(initial=vars(from_json(TeamRules, values["team_rules"]))))


def _shown(form: Form) -> Iterator[str]:
    """Settings, in the words of the form that sets them."""
    for field in form:
        choices = dict(getattr(field.field, "choices", ()))
        value = field.value()
        if isinstance(value, bool):
            value = _("yes") if value else _("no")
        if value is not None:
            yield f"{field.label}: {choices.get(value, value)}"
