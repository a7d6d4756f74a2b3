"""An event's judge: a station for each word list, and the devices that may open one."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import ngettext

from lexicon.models import WordList
from lexicon.services import list_for
from rackside.base.changes import Actor, change
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import new_id
from tournament.models import Division, Event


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
    for division in event.divisions.select_related("word_list"):
        using[division.word_list or practice].append(division)
    return [ListInUse(word_list, divisions) for word_list, divisions in using.items()]


def keep_to_devices(event: Event, actor: Actor) -> None:
    """Done again, it shuts out the devices that were chosen before."""
    with change(event.space, actor, phrase("Kept the judge to chosen devices")) as log:
        log.update(event, judge_key=new_id())


def open_to_all(event: Event, actor: Actor) -> None:
    with change(event.space, actor, phrase("Opened the judge to every device")) as log:
        log.update(event, judge_key="")


def device_token(event: Event) -> str:
    """What a chosen device holds. The key is in the history and the archive; this is not."""
    return salted_hmac("judge", event.pk + event.judge_key, algorithm="sha256").hexdigest()[:24]


def is_device_token(event: Event, token: str) -> bool:
    return constant_time_compare(token, device_token(event))
