"""An event's judge: a station for each word list, and the devices that may open one."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lexicon.models import WordList
from lexicon.services import list_for
from rackside.base.changes import Actor, Log, change
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.values import digest, new_id
from tournament.models import Division, Event
from tournament.services.club import lock_season, nights_of

KEPT = "kept"  # as `Event.judge_key`


@dataclass(frozen=True)
class ListInUse:
    word_list: WordList | None  # none is chosen, and the tile set has no practice list
    divisions: list[Division]

    @property
    def position(self) -> int:
        return self.divisions[0].position

    @property
    def serves(self) -> str:
        label = ngettext("Division %(names)s", "Divisions %(names)s", len(self.divisions))
        return label % {"names": ", ".join(map(str, self.divisions))}


def lists_in_use(event: Event) -> list[ListInUse]:
    practice = list_for(None, event.profile.tiles)
    using = defaultdict(list)
    for division in event.main_divisions.select_related("word_list"):
        using[division.word_list or practice].append(division)
    return [ListInUse(word_list, divisions) for word_list, divisions in using.items()]


def devices_seen(event: Event) -> str:
    return digest(bool(event.judge_key), event.station_key)


def keep_to_devices(event: Event, actor: Actor) -> None:
    with _changing(event, actor, phrase("Kept the judge to chosen devices")) as log:
        log.update(event, judge_key=event.judge_key or KEPT)


def open_to_all(event: Event, actor: Actor) -> None:
    with _changing(event, actor, phrase("Opened the judge to every device")) as log:
        log.update(event, judge_key="")


@transaction.atomic
def shut_out_devices(event: Event, actor: Actor) -> None:
    """For the whole season, and outside the log, so that no undo or other night lets them in."""
    lock_season(event)
    with _changing(event, actor, phrase("Shut out the judge’s chosen devices")) as log:
        if event.space.public:  # or they would come back in as anybody
            log.update(event, judge_key=event.judge_key or KEPT)
        nights_of(event).update(station_key=new_id())
        log.wrote = True


@contextmanager
def _changing(event: Event, actor: Actor, summary: Phrase) -> Iterator[Log]:
    with change(event.space, actor, summary) as log:
        event.refresh_from_db(fields=["judge_key", "station_key"])
        message = _("Nothing was changed: somebody has just changed the judge’s devices.")
        actor.expect(devices_seen(event), message)
        yield log


def device_token(event: Event) -> str:
    """What a chosen device holds. The key is in the archive; this is not."""
    return salted_hmac("judge", event.pk + event.station_key, algorithm="sha256").hexdigest()[:24]


def is_device_token(event: Event, token: str) -> bool:
    """A club's stations carry on from night to night."""
    nights = nights_of(event).filter(station_key=event.station_key)
    return any(constant_time_compare(token, device_token(night)) for night in nights)
