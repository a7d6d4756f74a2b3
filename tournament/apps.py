from typing import TYPE_CHECKING

from django.apps import AppConfig

from rackside.base import background

if TYPE_CHECKING:
    from tournament.models import Event

_due: set[str] = set()


class TournamentConfig(AppConfig):
    name = "tournament"

    def ready(self) -> None:
        from tournament.store import round_published

        round_published.connect(_back_up_soon)


def _back_up_soon(event: "Event", **_signal: object) -> None:
    """Divisions that are published together share a backup that has yet to begin."""
    from tournament.services.backups import back_up  # few commands need all that it loads

    def back_up_now() -> None:
        _due.discard(event.pk)
        back_up(event, "round")

    if event.pk not in _due:
        _due.add(event.pk)
        background.start(back_up_now, "backups")
