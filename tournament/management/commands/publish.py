from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from rackside.base.commands import SiteCommand
from rackside.base.plain.errors import Refusal
from tournament.models import Event
from tournament.publishing import sending
from tournament.publishing.places import Kind, OtherSender, Place, Sent
from tournament.services import outgoing, publishing
from tournament.services.events import find_event
from tournament.services.static_site import site_files
from tournament.tasks.publishing import WAIT, send_latest


class Command(SiteCommand):
    help = "Write an event's public site to a folder, or send it to its destination."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the event's address: /e/SLUG/")
        parser.add_argument(
            "folder", type=Path, nargs="?", help="default: the destination of its Publishing page"
        )
        parser.add_argument(
            "--take-over",
            action="store_true",
            help="write to a folder that another copy of the event publishes, which then stops",
        )

    def handle(self, slug: str, folder: Path | None, take_over: bool, **options: Any) -> None:
        event = find_event(slug)
        publishing.refuse_private(event)
        if take_over and not folder:
            raise Refusal(_("--take-over needs a folder. Else use the Publishing page."))
        sent = _write(event, folder, take_over) if folder else _send(event)
        for path in sent.written:
            self.stdout.write(f"wrote {path}")
        for path in sent.removed:
            self.stdout.write(f"removed {path}")
        if not any(sent):
            self.stdout.write(_("The site is up to date."))


def _write(event: Event, folder: Path, take_over: bool) -> Sent:
    folder = publishing.usable_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)
    row, place = publishing.destination_of(event), Place(Kind.FOLDER, folder=str(folder))
    own = row if row and publishing.same_site(publishing.place_of(row), place) else None
    if own and own.state == own.State.ON and not take_over:
        return _send(event)  # in its language, and with its address
    with outgoing.one_at_a_time(event, WAIT):
        sender, files = publishing.sender_of(event, own), site_files(event)
        try:
            return sending.send(place, "", sender, files)
        except OtherSender as other:
            if not take_over:
                advice = _("If this copy is the one in use, add --take-over.")
                raise Refusal(f"{other.text} {advice}") from None
            return sending.send(replace(place, taken_over=other.turn), "", sender, files)


def _send(event: Event) -> Sent:
    with outgoing.one_at_a_time(event, WAIT):  # so that no job sends it first
        publishing.publish_now(event)
        sent = send_latest(event)
    if sent is not None:
        return sent
    row = publishing.destination_of(event)
    if row and row.trouble:
        raise Refusal(str(outgoing.trouble_of(row)))
    if row and row.next_at:
        raise Refusal(
            _("Not sent yet: GitHub takes ten updates an hour. A running site sends it in time.")
        )
    raise Refusal(_("Not done: somebody has just changed the destination. Look at it again."))
