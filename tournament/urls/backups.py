from django.urls import path

from tournament.views import backups
from tournament.views.access import EVENT

BACKUPS = EVENT + "backups/"

urlpatterns = [
    path(BACKUPS, backups.backups, name="backups"),
    path(BACKUPS + "new/", backups.make, name="backup-make"),
    path(BACKUPS + "now/", backups.file, name="backup-now"),
    path(BACKUPS + "<str:name>/file/", backups.file, name="backup-file"),
    path(BACKUPS + "<str:name>/restore/", backups.restore, name="backup-restore"),
]
