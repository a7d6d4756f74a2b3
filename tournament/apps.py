from typing import TYPE_CHECKING

from django.apps import AppConfig

if TYPE_CHECKING:
    from tournament.models import Event


class TournamentConfig(AppConfig):
    name = "tournament"

    def ready(self) -> None:
        from games.models import listing_wanted
        from tournament.services.recorded_pairings import list_record
        from tournament.storage.save import round_published

        listing_wanted.connect(list_record)
        round_published.connect(_back_up_soon)


def _back_up_soon(event: "Event", **_signal: object) -> None:
    from tournament.tasks.backups import back_up_round  # few commands need all that it loads

    back_up_round(event=event.pk).schedule()
