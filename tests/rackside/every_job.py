"""For `rackside shell`, in an install with no test tools: have a worker run each kind of job."""

import os
import tempfile
import time
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from celery import current_app
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import Image

from rackside.base import background
from rackside.base.changes import COMMAND_LINE
from rackside.base.models import Job, User
from tournament.core.plan import ScheduleEntry
from tournament.models import Event
from tournament.pairing.planning import with_entry
from tournament.services.backups import backups_of
from tournament.services.plan import update_plan
from tournament.services.readiness import next_rounds
from tournament.services.settings import update_event
from tournament.tasks.notices import expire_notices

background.start = lambda *_: None  # so that no job can run in this process
desk = Client()
desk.force_login(User.objects.create_superuser("director"))


def ask(path, **form):
    assert desk.post(path, form).status_code == 302, path
    for _ in range(600):
        if not Job.objects.filter(state__in=["waiting", "running"], due=None).exists():
            return
        time.sleep(0.1)


words = SimpleUploadedFile("words.txt", b"QI\nZA\n")
ask("/word-lists/", file=words, name="Tiny", tiles="english")
ask(Job.objects.get(task="lexicon.tasks.load_upload").next, name="Tiny")
ask("/word-lists/wordnik/")
ask("/e/demo/d/1/round/6/pair/", system="contenders", anyway="on")
ask("/e/demo/d/1/round/6/publish/")
ask("/e/demo/export/", suffix=".xlsx")
assert desk.get(f"/jobs/{Job.objects.exclude(filename='').get().pk}/file/").content[:2] == b"PK"
ask(f"/e/demo/backups/{backups_of(Event.objects.get())[0].path.name}/restore/")
ask("/import/", uploads=SimpleUploadedFile("r.csv", b"Name,Rating\nAda Alder,1500\n"))
ask(Job.objects.get(task__endswith="preview_event").next, name="Imported")
ask("/rating-lists/", name="Club", file=SimpleUploadedFile("r.csv", b"Name,Rating\nCy Cedar,800\n"))
ask(Job.objects.get(task__endswith="preview_list").next, save="")
ask("/e/imported/roster/", typed="Bram Birch 900")
ask(Job.objects.get(task__endswith="preview_roster").next, save="")
assert Event.objects.get(slug="imported").people.count() == 2
imported = Event.objects.get(slug="imported")
closing = ScheduleEntry(1, "contenders")
update_plan(
    imported.divisions.get(), COMMAND_LINE, lambda now: with_entry(replace(now, length=1), closing)
)
ask("/e/imported/rounds/all/", seen=next_rounds(imported)[0].version)
assert imported.divisions.get().rounds.get().published
expire_notices(event=imported.pk).schedule()
ask("/e/imported/rounds/switch/", on="")
Image.new("RGB", (60, 80)).save(photo := BytesIO(), "JPEG")
ask("/e/imported/players/photos/", uploads=SimpleUploadedFile("Ada Alder.jpg", photo.getvalue()))
assert imported.pictures.get().person.name == "Ada Alder"
update_event(imported, COMMAND_LINE, lambda _stored: {"public": True})
with tempfile.TemporaryDirectory() as folder:
    ask("/e/imported/publishing/to/folder/", folder=folder, language="es")
    assert Path(folder, "standings", "index.html").exists()
    ask(reverse("delete-event", args=["imported"]), slug="imported", take_down="on")
    assert not any(Path(folder).iterdir())

ask("/fetch/", pasted=os.environ["KEY_OF_A_SECOND_SITE"])
ask("/e/trial/handing/back/")
assert Event.objects.get(slug="trial").space.read_only

ours = {name for name in current_app.tasks if not name.startswith("celery.")}
assert set(Job.objects.values_list("task", flat=True)) == ours
for job in Job.objects.filter(due=None).exclude(state="done"):
    print(job.task, job.state, *job.messages)
