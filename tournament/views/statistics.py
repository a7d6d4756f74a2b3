"""A division's public statistics and ratings."""

from django.http import HttpRequest, HttpResponse

from rackside.base.models import Level
from tournament.core import statistics as figures
from tournament.core.extent import extent
from tournament.core.overview import Overview
from tournament.core.ratings.systems import SYSTEMS
from tournament.models import Division
from tournament.tables.public import Rows
from tournament.tables.statistics import AveragesTable, average_rows, ratings_table
from tournament.views.access import for_main_division
from tournament.views.common import Context, asked_number, division_page


@for_main_division(Level.READER)
def statistics(request: HttpRequest, division: Division) -> HttpResponse:
    def context(overview: Overview) -> Context:
        played, table = figures.sides(overview.snapshot), overview.standings
        averages = average_rows(Rows(division, overview), figures.averages(played))
        classes = figures.class_standings(table)
        return {
            "summary": figures.summary(overview.snapshot) if played else (),
            "notable": [
                {
                    "title": feat.title,
                    "best": [
                        {"name": overview.names[side.player.number], "story": feat.tell(side)}
                        for side in best
                    ],
                }
                for feat, best in figures.notable(played).items()
            ],
            "extent": overview.extent(),
            # A class that holds everyone would only repeat the standings.
            "classes": [(name, rows) for name, rows in classes.items() if len(rows) < len(table)],
            "averages": AveragesTable(averages, order_by=request.GET.get("sort")),
        }

    return division_page(
        request, division, "tournament/statistics/statistics.html", context, ["sort"]
    )


@for_main_division(Level.READER)
def ratings(request: HttpRequest, division: Division) -> HttpResponse:
    def context(overview: Overview) -> Context:
        rated, playoff = overview.ratings, overview.snapshot.playoff
        after = min(asked_number(request, "round") or rated.rounds, rated.rounds)
        rows = rated.table(after)
        table = ratings_table(Rows(division, overview), rows, rated, request.GET.get("sort"))
        return {
            "rated": rated,
            "rounds": range(1, rated.rounds + 1),
            "extent": extent(rated.played.after(after)),
            "bracket": playoff and playoff.bracket,
            "rough": sum(row.rough for row in rows),
            "table": table,
            "checked": [system for system in SYSTEMS.values() if system.checked],
            "unchecked": [system for system in SYSTEMS.values() if not system.checked],
        }

    return division_page(
        request, division, "tournament/statistics/ratings.html", context, ["round", "sort"]
    )
