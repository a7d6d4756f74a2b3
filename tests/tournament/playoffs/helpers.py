"""Steps of a playoff, taken as a director takes them."""

from io import StringIO

from django.core.management import call_command

from rackside.base.changes import COMMAND_LINE
from tests.made_up import field, with_rounds
from tests.pages import forms_of, text_of
from tournament.core.playoff import game_title
from tournament.core.results import Result
from tournament.models import Division
from tournament.services.results import record_result
from tournament.services.undo import undo
from tournament.storage.load import load

EVENT = "/e/maple-open/"
MAIN, PLAYOFF = EVENT + "d/1/", EVENT + "d/2/"


def ranked_field(count=8, **settings):
    """After one round the players stand in the order of their numbers."""
    games = [(n, count + 1 - n, 500 - 10 * n, 300) for n in range(1, count // 2 + 1)]
    return with_rounds(field(count, **{"length": 1, **settings}), games)


def run(command, *arguments):
    """Its lines of output, and its warnings."""
    out, warnings = StringIO(), StringIO()
    call_command(command, "maple-open", *map(str, arguments), stdout=out, stderr=warnings)
    return out.getvalue().splitlines(), warnings.getvalue()


def stored(position=2):
    return load(Division.objects.get(position=position))


def seeds():
    return [player.name.split()[0] for player in stored().players]


def games_out():
    playoff = stored()
    return [(str(game_title(playoff, n, g)), *g.players) for n, g in playoff.games() if g.open]


def score(game, scores, position=2):
    result = scores and Result(*scores)
    division = Division.objects.get(position=position)
    return record_result(division, COMMAND_LINE, game.id, game.version, result)


def win(*winners):
    """Each seed in turn wins the game that they have out."""
    for seed in winners:
        game = next(g for _number, g in stored().games() if g.open and seed in g.players)
        score(game, (400, 300) if game.a == seed else (300, 400))


def confirm(desk, address, **data):
    """Returns the text of the preview."""
    preview = desk.post(address, data)
    shown = [form for form in forms_of(preview) if "shown" in form.values]
    assert shown, text_of(preview)
    assert desk.post(address, shown[0].values).status_code == 302
    return text_of(preview)


def mend(desk, key, division=PLAYOFF, **data):
    return confirm(desk, f"{division}mishaps/{key}/", **data)


def begin(desk, **choices):
    usual = {"top": 4, "among_16": 1, "among_8": 1, "among_4": 3, "among_2": 3, "third_place": 0}
    return confirm(desk, MAIN + "playoff/", **usual | {"automatic": "on"} | choices)


def press(desk, page, action, **typed):
    form = next(form for form in forms_of(desk.get(page)) if form.action.endswith(action))
    return desk.post(form.action, form.values | typed, follow=True)


def take_back(event, number=None):
    changes = event.space.changes.order_by("number")
    undo(event, COMMAND_LINE, changes.get(number=number) if number else changes.last())
