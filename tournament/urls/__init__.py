"""The routes of events, a module for each subject."""

from tournament.urls import (
    backups,
    day,
    desk,
    imports,
    judge,
    pairing,
    public,
    records,
    reports,
    staff,
)

urlpatterns = [
    pattern
    for subject in (public, desk, pairing, day, imports, reports, records, judge, staff, backups)
    for pattern in subject.urlpatterns
]
