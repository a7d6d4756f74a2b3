"""The stated limits, set well above what real events bring. `docs/limits.md` lists them."""

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import gettext as _

MB = 1_000_000

PLAYERS = 5_000
ROUNDS = 200
DIVISIONS = 50
PAIRINGS = 100_000  # games, byes, forfeits and absences in one event
NAME = 100
NOTE = 10_000  # letters in the note on a player
VENUE = 200
DESCRIPTION = 5_000  # letters on an event's front page
SCORE = 9_998  # tsh reads 9999 as no score
PLAY = 2_500  # the best play that anyone has composed scores under 1,800 in English
NOTABLE_WORDS = 12  # of one player in one game
RATING = 9_999
DEVIATION = 999
CAREER_GAMES = 999_999
AGE = 120
GRADE = 13
TABLE = 9_999
TURNS = 500
WORDS = 5_000_000  # in one word list
LISTED = 100_000  # people in one rating list
RATING_LISTS = 20  # of one account
LINES = 250_000  # in an event file, or rows in a sheet
LINE = 50_000  # letters in one line of an event file
COLUMNS = 100  # of a sheet; any beyond are not looked at
PRIZES = 300  # in one division
SLOTS = 500  # rounds and breaks in a timetable
SLOT_MINUTES = 720
BREAK_TITLE = 60
DELAY = 240  # minutes by which a day runs late or early
NOTICE = 140  # letters
NOTICES = 3  # that are up at once
NOTICE_HOURS = 18  # so one from lunch is gone by morning, and one from the evening is not
JPEG_PIXELS = 65_000_000  # more than the others, since a JPEG is decoded at a fraction of its size
PROGRESSIVE_JPEG_PIXELS = 30_000_000  # but all of such a one is in memory until its last scan
PICTURE_PIXELS = 20_000_000
PICTURE_SIDE = 20_000
JPEG_SCANS = 500

PICTURE_FILE = 30 * MB
EVENT_FILE = 50 * MB
ARCHIVE_FILE = 200 * MB
UNPACKED_WORKBOOK = 300 * MB
WORKBOOK_TEXTS = 10 * MB  # unpacked: all but its sheets and pictures
WORKBOOK_MEMORY = 200 * MB  # of the process that reads an .xls or an .ods
RATING_LIST_FILE = 20 * MB
GCG_FILE = 1 * MB
WORD_LIST_FILE = 100 * MB


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(
            _("%(name)s is larger than the limit of %(limit)d MB.")
            % {"name": name, "limit": limit // MB}
        )


def check_count(players: int = 0, rounds: int = 0, games: float = 0, divisions: int = 0) -> None:
    if players > PLAYERS:
        message, limit = _("An event has at most %(limit)d players."), PLAYERS
    elif rounds > ROUNDS:
        message, limit = _("A division has at most %(limit)d rounds."), ROUNDS
    elif games > PAIRINGS:
        message, limit = _("An event has at most %(limit)d games."), PAIRINGS
    elif divisions > DIVISIONS:
        message, limit = _("An event has at most %(limit)d divisions."), DIVISIONS
    else:
        return
    raise Refusal(message % {"limit": limit})
