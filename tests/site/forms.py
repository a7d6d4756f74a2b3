"""Every form that posts, by the name of its route, with what must be typed for it to be saved."""

from dataclasses import replace
from functools import reduce

from games.rules import Game
from rackside.base.changes import COMMAND_LINE
from rackside.base.models import User
from rackside.base.plain.i18n import phrase
from tests.made_up import field, in_playoff, with_rounds
from tournament.core.automatic import AutomaticRounds
from tournament.core.check import suspect_scores
from tournament.core.plan import Plan, ScheduleEntry
from tournament.core.ranking import Adjustment
from tournament.core.results import Result
from tournament.core.roster import add_player
from tournament.core.self_reports import game_key
from tournament.core.snapshot import Player, Snapshot, Start
from tournament.forms.mishaps import MISHAPS
from tournament.mishaps.adjustments import adjust
from tournament.mishaps.attendance import arrive
from tournament.mishaps.corrections import swap_scores
from tournament.pairing.planning import with_entry
from tournament.services.automatic import advance, set_automatic, stop
from tournament.services.check import dismiss
from tournament.services.clock import start_clock
from tournament.services.events import add_division
from tournament.services.records import begin_record
from tournament.services.results import record_result
from tournament.services.self_reports import send_report
from tournament.storage.load import load
from tournament.storage.save import edit

_PLAYER = {"player": 1}
_PLAYED = {"player": 1, "round": 2}
_SCORES = {"score_a": 400, "score_b": 300}
_RACKS = {"went_out": "a", "before_a": 400, "before_b": 300, "rack_b": "Q"}

_AS_THEY_OPEN = """automatic automatic-switch pair-all
    backup-restore by-hand chances-publish clear-ticks clock discard
    division-settings draw-starter game-delete game-recount game-settings give-link
    judge-devices leave-out mishap/pair-again mishap/unpair next-night number-tables pair
    plan-propose plan-remove prize publish record-decide remove-division remove-player remove-prize
    report-confirm reports result-clear roster-preview rules self-check-in settings site-draws
    staff-role tick undo mishap/take-back ranking
    notice-remove run-late timetable-remove timetable-settings
    mishap/call-off mishap/seed-again playoff-keep playoff-pair playoff-settings"""

FORMS = {
    **{name: {} for name in _AS_THEY_OPEN.split()},
    "about-settings": {"venue": "Maple Hall"},
    "plan-to-all": {},
    "prizes-to-all": {},
    "add-player": {"name": "Zed Zinnia"},
    "club": {"name": "Zed Zinnia"},
    "delete-event": {"slug": "maple-open-b11"},
    "edit-player": {"age": 11},
    "mishap/adjust": _PLAYER | {"spread": -20, "reason": "Late"},
    "mishap/carry-in": _PLAYER | {"wins": 2, "reason": "Heats"},
    "mishap/bye": _PLAYER,
    "mishap/decline": _PLAYER,
    "mishap/merge": {"player": 8},
    "mishap/forfeit": _PLAYER,
    "mishap/late": {"name": "Zed Zinnia"},
    "mishap/length": {"length": 6},
    "mishap/move": _PLAYER,
    "mishap/no-show": _PLAYER,
    "mishap/return": {"player": 8},
    "mishap/rounds-off": _PLAYER,
    "mishap/row": {"player": 3, "kind": "absence"},
    "mishap/score": _PLAYED | {"own": 400, "other": 300},
    "mishap/seats": {"player": 3, "other": 5},
    "mishap/start": _PLAYED,
    "mishap/swapped": _PLAYED,
    "mishap/table": {"player": 2, "table": 40},
    "mishap/withdraw": _PLAYER,
    "new-division": {"name": "C"},
    "notices": {"text": "Tea is served"},
    "plan": {"apart-name": "Car", "apart-players": [1, 2], "fixed-a": 1, "fixed-b": 2},
    "prize-list": {"classes-count": 2},
    "record-begin": {"started": "b"},
    "report-racks": _RACKS,
    "report-scores": _SCORES,
    "report-words": {"words_a": "QI 22", "words_b": "QI 22"},
    "result": _SCORES,
    "result-words": {"words_a": "QI 22"},
    "result-racks": _RACKS,
    "team-settings": {"best": 2},
    "swap": {"x": 1, "y": 2},
}

# These change no fact of an event, or only add to what there is.
_HARMLESS = """account backup-make backups division-judge event-judge exports game-new game-upload
    import import-preview join-event join-site login logout new-event report-code roster
    site-invitations staff-invitations word-list-delete word-list-judge word-list-wordnik
    destination
    delivery-key take-charge hand-back fetch-event reserve-event
    closing-backup copy-event photos word-lists word-list-preview tile-sets
    rating-lists rating-list-preview rating-list-delete"""
# The annotator's script sends each turn with the version that it saw, and has tests of its own.
# So have spellings, which refuse the digits that the walk types.
NOT_WALKED = {*_HARMLESS.split(), "game-record", "record-pairing", "spellings"}
NOT_WALKED.add("refresh-ratings")  # it needs a division that has not begun, and has its own tests
NOT_WALKED.add("stream-link")  # it is none of the facts that the walk compares
# These show in the event of `with_counts`, which has a walk of its own.
_OF_COUNTS = """count-stop count-go-on count-publish accept-scores allow-unmet
    dismiss dismiss-all bring-back"""
OF_COUNTS = {name: {} for name in _OF_COUNTS.split()}


def with_counts(make_event):
    """A count that is stopped and one that runs, two odd scores, and a wish that is not met."""

    def all_in(name, score=300, **plan):
        division = field(6, name=name, length=5, plan=Plan(**plan))
        return with_rounds(division, [(n, n + 1, 400, score) for n in (1, 3, 5)])

    event = make_event(all_in("A"))
    set_automatic(event, COMMAND_LINE, AutomaticRounds(on=True))
    advance(event)
    stop(event, COMMAND_LINE)
    add_division(event, COMMAND_LINE, all_in("B"))
    odd = add_division(event, COMMAND_LINE, all_in("C", 50))
    add_division(event, COMMAND_LINE, all_in("D", tables=(30,)))
    dismiss(odd, COMMAND_LINE, next(suspect_scores(load(odd))).key)
    advance(event)
    return event


def more_pages(world, director, desk):
    """Bring about the states in which the other forms show. Returns the addresses that it adds."""
    event = world.event
    first, second = event.divisions.all()
    User.objects.filter(pk=director.pk).update(is_superuser=True)
    add_division(event, COMMAND_LINE, Snapshot("Empty"))
    start_clock(event, COMMAND_LINE, 50)

    def enliven(snapshot):
        snapshot = arrive(snapshot, Player(0, "Late Lark"))
        snapshot = add_player(snapshot, Player(0, "Gone Gull", withdrawn=True))
        snapshot = snapshot.with_players(replace(snapshot.players[1], checked_in=True))
        snapshot = adjust(snapshot, snapshot.players[2], Adjustment(1, spread=-10))
        return with_entry(snapshot, ScheduleEntry(5, "koth"))

    edit(second, COMMAND_LINE, phrase("Enlivened"), enliven)
    desk.get(f"/e/{event.slug}/me/{world.token}/")  # so that it is a player's phone too
    reported, recorded, unrecorded = load(first).round(3).games
    opponent = first.entries.get(number=reported.b)
    send_report(opponent, COMMAND_LINE, reported.id, reported.version, Result(300, 400))
    # A finished record, with a wrong score agreed, beside another result.
    record_result(first, COMMAND_LINE, recorded.id, recorded.version, Result(400, 300))
    game = reduce(Game.play, ["8G AH 11", *"------", "= AEIOUST / BCDEFGI"], Game(("one", "two")))
    begin_record(first, COMMAND_LINE, recorded.id, Start.A, game)
    gone = second.entries.get(number=8)
    played = load(first).round(1).games[0]
    own = load(first).round(1).by_player[1].id
    here = f"/e/{event.slug}/d"
    # A playoff with a game out and one due, whose seeds are no longer those of the standings.
    games = [(1, 2, 400, 300), (3, 4, 350, 300), (5, 6, 320, 300)]
    seeded = in_playoff(with_rounds(field(6, name="D"), games), (3, 3), [(2, 3)])
    upset = replace(swap_scores(seeded, 1, 1), playoff=None)
    main = add_division(event, COMMAND_LINE, upset)
    add_division(event, COMMAND_LINE, seeded.playoff, source=main)
    return [
        world.draft,
        f"{here}/1/game/{played.id}/",
        f"{here}/1/game/{played.id}/words/",
        f"/e/{event.slug}/report/{own}/{game_key(world.token, own)}/words/",
        f"{here}/1/records/{recorded.id}/",
        f"{here}/1/records/{unrecorded.id}/",
        f"/e/{event.slug}/here/",
        f"/e/{event.slug}/players/{gone.pk}/edit/",
        f"{here}/2/mishaps/merge/?into={load(second).players[0].person}",
        f"{here}/2/plan/",
        f"{here}/3/settings/",
        f"{here}/4/playoff/",
        *(f"{here}/5/mishaps/{key}/" for key in ("decline", "table", "call-off")),
        *(f"{here}/2/mishaps/{key}/" for key in MISHAPS),
    ]
