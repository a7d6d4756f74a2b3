"""An event's public facts, as an archive's tables.

`storage/registry.py` says which tables and columns may leave, and `load_public` and `as_seen` say
what a stranger may know. Here the rows are picked, and cut down to that.
"""

import json
from collections.abc import Iterator
from functools import lru_cache

from django.db.models import Q
from django.utils import timezone

from games.models import Record
from games.rules import Game
from games.rules.gcg.headers import gcg_name
from games.rules.profiles import Firsts, Profile
from games.rules.turns import Headers, Turn
from games.services.public import as_seen
from lexicon.models import WordList
from rackside.base.changes import Columns
from rackside.base.models import RandomIdModel, Space
from rackside.base.plain.values import from_json, to_json
from tournament.core.best_words import standing_words
from tournament.core.handicaps import HANDICAP
from tournament.core.snapshot import Snapshot, Start
from tournament.core.starts import Starts
from tournament.formats.feed.writing import cross_tables_ids
from tournament.formats.initials import short_name
from tournament.models import Division, Entry, Event, Notice, Pairing, Person, Picture, Round, Seat
from tournament.storage.public import load_public, public_text
from tournament.storage.registry import TABLES, rows_of
from tournament.storage.timetable import NOTICE_LIFE, zone_of

Rows = dict[type[RandomIdModel], dict[str, Columns]]  # by model, and then by id

# What the feed, the prize line and the chances need. The seed would foretell every draw.
PLAN = ("tables", "places", "gibson_spreads")


def public_rows(event: Event) -> Rows:
    shown = _shown(event)
    rows: Rows = {}
    for table in TABLES.values():
        if table.public:
            found = rows_of(table.model, event).filter(shown.get(table.model, Q()))
            rows[table.model] = {row["id"]: row for row in found.values("id", *table.public)}
    own = rows[Event][event.pk]
    own["initials"] = short = event.short_names
    if own["times"]:  # the other computer may keep another time
        own["times"] |= {"zone": zone_of(event).key}
    snapshots = {division.pk: load_public(division) for division in event.divisions.all()}
    for pk, snapshot in snapshots.items():
        plan = to_json(snapshot.plan)
        rows[Division][pk]["plan"] = {name: plan[name] for name in PLAN}
        for game_id, columns in _games(snapshot):
            rows[Pairing][game_id] |= columns
    for entry in rows[Entry].values():
        player = snapshots[entry["division_id"]].by_number[entry["number"]]
        known = [("xtid", str(n)) for n in cross_tables_ids(player)]
        entry["tags"] = [tag for tag in player.tags if tag[0] == HANDICAP] + known
        # The other site tells namesakes apart itself.
        rows[Person][entry["person_id"]]["name"] = short_name(player.name) if short else player.name
    for notice in rows[Notice].values():
        notice["text"] = public_text(event, notice["text"])
    _records(event, rows)
    return rows


def _shown(event: Event) -> dict[type[RandomIdModel], Q]:
    """No draft, no record that a published game lacks, and nobody who is on no list."""
    posted = Q(round__published=True)
    recorded = rows_of(Pairing, event).filter(posted).exclude(record=None).exclude(b=None)
    listed = rows_of(Entry, event).values("person")
    return {
        Space: Q(parent=None) | Q(pk__in=recorded.values("record__space")),
        Record: Q(pk__in=recorded.values("record")),
        Person: Q(pk__in=listed),
        Round: Q(published=True),
        Pairing: posted,
        Seat: posted,
        Notice: Q(posted__gt=timezone.now() - NOTICE_LIFE),
        Picture: Q(person=None) if event.short_names else Q(person=None) | Q(person__in=listed),
    }


def _games(snapshot: Snapshot) -> Iterator[tuple[str, Columns]]:
    """Words go with their verdicts, as the list stays here; and starts as the seed gave them."""
    by_seed = snapshot.profile.firsts in (Firsts.SITE_DRAW, Firsts.TOSS)
    calls = Starts(snapshot).calls if by_seed else {}
    for _number, game in snapshot.games():
        standing = standing_words(game)
        words = [word for word in game.words if word in standing]
        yield game.id, {"words": to_json(words) if words else None}
        if game.assigned is Start.RULE and (call := calls.get(game.id)):
            yield game.id, {"assigned": call.posted.value, "drawn": call.drawn}
        if game.record and game.b is None:
            yield game.id, {"record_id": None}


def _records(event: Event, rows: Rows) -> None:
    """The names are those of the game's listing, whatever it was begun with."""
    chosen = WordList.objects.filter(records__space__parent=event.space_id)
    lists = dict(chosen.values_list("records", "name"))
    for game in rows[Pairing].values():
        if record := rows[Record].get(game["record_id"]):
            people = (rows[Entry][game[side]]["person_id"] for side in ("a_id", "b_id"))
            names = [rows[Person][pk]["name"] for pk in people]
            record["players"] = names[:: -1 if record["first_side"] == "b" else 1]
            record |= public_play(record, event.short_names)
            lexicon = record["headers"]["lexicon"] or gcg_name(lists.get(record["id"], ""))
            record["headers"] = record["headers"] | {"lexicon": lexicon}


def public_play(record: Columns, anonymous: bool) -> Columns:
    """A record's turns and headers."""
    text = json.dumps([record[name] for name in ("profile", "turns", "headers")])
    return _public_play(text, anonymous)


@lru_cache(maxsize=1024)
def _public_play(text: str, anonymous: bool) -> Columns:
    profile, turns, headers = from_json(tuple[Profile, tuple[Turn, ...], Headers], json.loads(text))
    game = as_seen(Game(("a", "b"), profile, headers=headers).replay(turns))
    game = game.anonymous(game.players) if anonymous else game
    return {"turns": to_json(game.turns), "headers": to_json(game.headers)}
