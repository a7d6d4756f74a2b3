"""For `rackside shell`, on a release's data folder: print each address of it that fails.

`ADDRESSES` names the file that lists them. Tokens are made up, so such a link need only be known.
"""

import os
import re
from pathlib import Path

from django.test import Client
from django.urls import Resolver404, resolve

from lexicon.models import WordList
from tournament.core.self_reports import game_key
from tournament.models import Event, Pairing
from tournament.services.backups import back_up

desk, event = Client(), Event.objects.get()
assert desk.login(username="director", password="seven tiles on a rack")
game = Pairing.objects.exclude(record=None).get()
values = {
    "slug": event.slug,
    "position": 1,
    "number": 1,
    "code": "en",
    "entry_id": game.a_id,
    "game_id": game.pk,
    "key": game_key(game.a.person.token, game.pk),
    "name": back_up(event, "manual").path.name,
    "id": game.record_id,
    "pk": game.record_id,
    "token": "made-up",
}
# The folder has no job, club or second owner, and an event's game has no pages of a lone one.
MAY_BE_MISSING = r"token>|^/jobs/|/club/next/|/staff/<|^/games/.*/(record|settings|delete)/|v1/$"


def answers(route):
    own = {"pk": WordList.objects.get(name="Tiny").pk} if route.startswith("/word-lists") else {}
    address = re.sub(r"<(?:\w+:)?(\w+)>", lambda blank: str((values | own)[blank[1]]), route)
    status = desk.get(address).status_code
    if status == 404 and re.search(MAY_BE_MISSING, route):
        try:
            return resolve(address)
        except Resolver404:
            return False
    return status < 400 or status in (405, 422)  # it takes a form, or says why it will not


for route in Path(os.environ["ADDRESSES"]).read_text(encoding="utf-8").split():
    if not answers(route):
        print(route)
