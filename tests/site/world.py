"""A site with one of everything, every route on it, and who may use each.

Every name in it is hostile, and each thing that must stay private is marked.
"""

import re
from base64 import b64encode
from dataclasses import replace
from datetime import datetime, time, timedelta
from enum import IntEnum
from pathlib import Path
from types import SimpleNamespace

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import get_resolver

from games.rules import Game
from games.services.records import create_record
from lexicon.formats.reading import Reading
from lexicon.lists import add_list
from lexicon.own_tiles import add_tile_set
from lexicon.packing import pack
from lexicon.previews import ListPreview, keep
from lexicon.services import rule
from lexicon.tiles import ENGLISH
from lexicon.tiles.typed import typed_set
from rackside.base import accounts
from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Job, Level, Role, Space, User
from tests.made_up import in_playoff, played, with_rounds, zone_at
from tournament.core.prizes.prize_list import Prize, PrizeKind, PrizeList
from tournament.core.results import Result
from tournament.core.self_reports import game_key
from tournament.core.snapshot import PairingRow, Round, Start, Tournament
from tournament.core.timetable import Slot, Timetable
from tournament.core.timetabling import at
from tournament.formats.pictures import read_logo
from tournament.formats.rating_lists.listed import Listed, packed
from tournament.forms.mishaps import MISHAPS
from tournament.forms.publishing import FORMS as DESTINATIONS
from tournament.models import Entry, Pairing
from tournament.services import judge
from tournament.services.backups import back_up, backups_of
from tournament.services.events import create_event
from tournament.services.notices import post_notice
from tournament.services.rating_lists import keep_list
from tournament.services.records import begin_record
from tournament.services.self_reports import send_report
from tournament.services.stream import set_link, token_of
from tournament.services.timetable import set_timetable
from tournament.tables.sheets import SHEETS
from tournament.tables.stream import OVERLAYS

HOSTILE = '<b>"=1+1'
CONTACT, RACK, LOOKED_UP, DRAFT_TABLE = "someone@example.org", "AHJQVXZ", "QUATES", 4321
LISTED = "ZYZZYVA"
# No child has these, so they are found only where they have got out.
PRIVATE = {"contact": CONTACT, "note": CONTACT, "age": 7654, "grade": 7655}


class Who(IntEnum):
    """The least that a route asks of its visitor."""

    ANYONE = 0  # or anyone who has its secret link
    READER = 1  # anyone who can see the event
    SCOREKEEPER = 2
    DIRECTOR = 3
    SIGNED_IN = 4  # it shows only what is their own
    OWNER = 5  # of the job, the upload, the word list or the lone game
    ADMINISTRATOR = 6


_ROUTES = {
    Who.ANYONE: """home health manual manual-page manual-picture login logout language word-lists
        overlay-racks commentary
        api api:openapi-json api:events api:api-root first-account join-site join-event
        judge-device delivery""",
    Who.READER: """wall-chart own-row
        event standings pairings picker player pick self-check-in private-link projector
        clock-left report-code report report-scores report-racks report-confirm season chances
        table overlay
        own-game words report-words picture
        statistics ratings prizes prize-slides standings-csv event-judge division-judge
        game game-gcg playoff api:event api:standings api:pairings api:results api:game
        timetable calendar api:timetable api:notices
        teams api:teams feed about my-game
        api:placings api:playoff""",
    Who.SCOREKEEPER: """count-stop count-go-on count-publish accept-scores
        desk results result result-racks result-slip result-clear round reports
        notices notice-remove handing
        desk-pairings desk-standings desk-wall-chart rounds
        record-pairing record-begin game-gcg-racks draws draw-starter slip-starter result-words""",
    Who.DIRECTOR: """pair-all automatic automatic-switch allow-unmet
        number-tables settings rules ranking
        about-settings new-division delete-event division-settings
        remove-division pair swap publish discard plan plan-remove plan-propose chances-publish
        photos refresh-ratings copy-event plan-to-all prizes-to-all
        mishaps mishap by-hand check history undo players tick leave-out clear-ticks add-player
        edit-player remove-player club next-night roster exports prize-list prize remove-prize
        stream stream-link
        closing closing-backup closing-file dismiss dismiss-all bring-back
        ceremony record-decide game-recount judge-desk judge-devices judge-offline staff
        staff-invitations staff-role backups backup-make backup-now backup-file backup-restore
        timetable-settings timetable-remove run-late delivery-key take-charge hand-back
        publishing destination accept-host remove-destination publish-now stop-publishing take-down
        take-over-site team-settings private-links give-link clock print print-sheet site-draws
        playoff-settings playoff-pair playoff-keep spellings""",
    Who.SIGNED_IN: """account new-event import import-preview games game-new game-upload
        word-list-wordnik word-list-preview tile-sets reserve-event
        rating-lists rating-list-search rating-list-preview rating-list-delete""",
    Who.OWNER: """job job-file roster-preview word-list-judge word-list-offline word-list-delete
        game-record game-settings game-delete""",
    Who.ADMINISTRATOR: "fetch-event site-invitations",
}
ROUTES = {name: who for who, names in _ROUTES.items() for name in names.split()}


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def division(size, name):
    """Two rounds played, one in play, and a draft."""
    prizes = PrizeList((Prize(PrizeKind.PLACE, cents=5000), Prize(PrizeKind.OTHER, text=HOSTILE)))
    made = played(size, 2, name=name, length=5, prize_list=prizes)
    made = made.with_players(
        *(
            replace(p, name=f"{p.name} {HOSTILE}", team=HOSTILE, group=HOSTILE, **PRIVATE)
            for p in made.players
        )
    )
    made = with_rounds(made, [(n, n + 1) for n in range(1, size, 2)])
    draft = tuple(
        PairingRow(n, size + 1 - n, table=DRAFT_TABLE + n - 1) for n in range(1, size // 2 + 1)
    )
    return made.with_round(Round(4, draft, published=False, system="swiss"))


def with_a_playoff(director, scorekeeper, public):
    """Another event, with one semi-final won and one in play."""
    main = in_playoff(division(4, HOSTILE).after(2), (1, 3), [(1, 4, 400, 300), (2, 3)])
    event = create_event(
        Tournament(f"Oak {HOSTILE}", (main,)), COMMAND_LINE, director, public=public
    )
    Role.objects.create(space=event.space, user=scorekeeper, level=Level.SCOREKEEPER)
    return event


def todays_timetable():
    zone = zone_at(7)
    nine, hour = at(datetime.now(zone).date(), time(9)), timedelta(hours=1)
    rounds = (Slot(nine + hour * number, 60, number + 1) for number in range(5))
    return Timetable((*rounds, Slot(nine + 6 * hour, 30, title=HOSTILE, id="last")), zone.key)


def build(director, public=True, size=6, club=False):
    divisions = (division(size, f"A {HOSTILE}"), division(size, "B"))
    word_list = add_list(HOSTILE, pack(["AH", "QI", LISTED]), ENGLISH, COMMAND_LINE, director)
    event = create_event(
        Tournament(f"Maple Open {HOSTILE}", divisions),
        COMMAND_LINE,
        director,
        public=public,
        word_list=word_list,
        club=club,
        players_report=True,
        players_check_in=True,
    )
    scorekeeper = User.objects.create_user(f"keeper-{event.slug}", may_create=False)
    role = Role.objects.create(space=event.space, user=scorekeeper, level=Level.SCOREKEEPER)
    final = with_a_playoff(director, scorekeeper, public)
    first, game = event.divisions.first(), divisions[0].round(3).games[0]
    entry = Entry.objects.get(division=first, number=1)
    begun = Game(("one", "two")).play(f"{RACK} 8G AH")
    begin_record(first, COMMAND_LINE, game.id, Start.A, begun)
    send_report(entry, COMMAND_LINE, game.id, game.version, Result(400, 300))
    rule(word_list, [LOOKED_UP], event.space)
    drawn = read_logo((Path(__file__).parents[2] / "docs/images/game.png").read_bytes(), "logo")
    logo = event.pictures.create(content=b64encode(drawn).decode())
    set_timetable(event, COMMAND_LINE, lambda _none: todays_timetable())
    post_notice(event, COMMAND_LINE, HOSTILE)
    set_link(event, COMMAND_LINE, wanted=True)
    back_up(event, "manual")
    own = typed_set(HOSTILE, ENGLISH.table)
    add_tile_set(director, HOSTILE, own.table)
    read = Reading(["AH"], [HOSTILE], [HOSTILE])
    keep(director.pk, "kept", ListPreview(HOSTILE, own, False, pack(["AH"]), read))
    lone = create_record(Space(owner=director, public=False), COMMAND_LINE, begun, HOSTILE)
    job = Job.objects.create(user=director, title=HOSTILE, state="done", filename=HOSTILE, back="/")
    invitation = accounts.invite(event.space, Level.SCOREKEEPER, COMMAND_LINE)

    desk, record = client_of(director), Pairing.objects.get(pk=game.id).record_id
    roster = f"Name,Rating\n{HOSTILE} Zed,1200\nYan,900"
    uploaded = desk.post("/import/", {"uploads": SimpleUploadedFile("a.csv", roster.encode())})
    pasted = desk.post(f"/e/{event.slug}/roster/", {"typed": roster})
    ratings = keep_list(HOSTILE, packed([Listed(entry.person.name, 1234, HOSTILE)]), director)
    sheet = SimpleUploadedFile("a.csv", roster.encode())
    listed = desk.post("/rating-lists/", {"name": HOSTILE, "file": sheet})
    usual = {
        "slug": [event.slug],
        "position": [1],
        "number": [1],
        "game_id": [game.id],
        "key": [game_key(entry.person.token, game.id)],
        "entry_id": [entry.pk],
        "pk": [record],
        "id": [record],
        "code": ["en"],
        "action": ["standing"],
        "picture_id": [logo.pk],
        "name": [backups_of(event)[0].path.name],
    }
    special = {
        "manual-page": {"name": ["running"]},
        "manual-picture": {"name": ["images/desk.png"]},
        "first-account": {"token": ["spent"]},
        "join-site": {"token": [accounts.invite(None, Level.DIRECTOR, COMMAND_LINE).token]},
        "join-event": {"token": [invitation.token]},
        "judge-device": {"token": ["another-device"]},
        "private-link": {"token": [entry.person.token]},
        "import-preview": {"token": [uploaded.url.split("/")[-2]]},
        "roster-preview": {"token": [pasted.url.split("/")[-2]]},
        **{name: {"slug": [final.slug]} for name in ("playoff", "api:playoff")},
        "rating-list-preview": {"token": [listed.url.split("/")[-2]]},
        "rating-list-delete": {"pk": [ratings.pk]},
        "staff-role": {"pk": [role.pk]},
        "destination": {"key": list(DESTINATIONS)},
        "mishap": {"key": list(MISHAPS)},
        "print-sheet": {"name": list(SHEETS)},
        "overlay": {"name": [name for name, each in OVERLAYS.items() if not each.secret]},
        "round": {"number": [3]},
        "pair": {"number": [5]},
        **{name: {"number": [4]} for name in ("swap", "publish", "discard", "by-hand")},
        **{name: {"pk": [job.pk]} for name in ("job", "job-file")},
        **{name: {"pk": [word_list.pk]} for name in ROUTES if name.startswith("word-list-")},
        "word-list-preview": {"token": ["kept"]},
        **{name: {"pk": [lone.pk]} for name in ("game-record", "game-settings", "game-delete")},
    }
    addresses = [
        (name, address)
        for name, route in routes()
        for address in _filled(route, usual | special.get(name, {}))
    ]
    secrets = [*event.people.values_list("token", flat=True), invitation.token]
    return SimpleNamespace(
        event=event,
        scorekeeper=scorekeeper,
        token=entry.person.token,
        links=[*secrets, token_of(event), judge.device_token(event)],
        addresses=addresses,
        draft=f"/e/{event.slug}/d/1/round/4/",
    )


def routes(patterns=None, prefix="/", namespace=""):
    for pattern in patterns or get_resolver().url_patterns:
        route = prefix + re.sub(r"\(\?P(<\w+>).*\)", r"\1", str(pattern.pattern)).strip("^$")
        if not hasattr(pattern, "url_patterns"):
            yield namespace + pattern.name, route
        elif pattern.url_patterns:
            inner = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from routes(pattern.url_patterns, route, inner)


def _filled(route, values):
    if not (blank := re.search(r"<(?:\w+:)?(\w+)>", route)):
        return [route]
    choices = (route.replace(blank[0], str(value)) for value in values[blank[1]])
    return [address for choice in choices for address in _filled(choice, values)]
