"""Every form that writes, opened in two tabs and saved in both. The second loses nothing unseen.

Each form meets itself, with each field changed in one tab and in both, and each other form of its
page. The check knows no form: it compares all that is stored before and after each save.
"""

import json
from contextlib import contextmanager
from copy import deepcopy
from itertools import product

from celery import current_app
from django.db import transaction
from django.urls import resolve
from django.utils import timezone

from rackside.base.models import Job, Role
from rackside.base.plain.values import new_id
from tests.pages import forms_of
from tests.site import world as site
from tests.site.forms import FORMS, NOT_WALKED, OF_COUNTS, more_pages, with_counts
from tournament.models import Seat
from tournament.storage.registry import TABLES

MOST_FIELDS = 6  # of one form: its first and last are changed
HALTING = ("count-stop", "bring-back")  # these may halt a count, whoever began it


def name_of(form, button):
    match = resolve(button.get("formaction", form.action).partition("?")[0])
    return f"mishap/{match.kwargs['key']}" if match.url_name == "mishap" else match.url_name


class Press:
    """A form as it was opened, one of its buttons, and what is typed into it."""

    def __init__(self, form, button):
        self.form, self.button, self.name = form, button, name_of(form, button)
        self.typed = {k: v for k, v in FORMS.get(self.name, {}).items() if k in self.fields}

    @property
    def kind(self):
        """The same where every row of a table has this form."""
        value = self.button.get("value", "")
        return (
            self.name,
            self.button.get("name"),
            value if value.isalpha() else "",
            *list(self.fields)[:1],
        )

    @property
    def fields(self):
        return {c["name"]: c for c in reversed(self.form.controls) if c.get("type") != "file"}

    def other_value(self, name, step):
        """Differs from what the form holds, and where it can from that of another `step`."""
        control, now = self.fields[name], self.form.values.get(name, [])
        value, kind = str(self.typed.get(name) or "".join(now[:1])), control.get("type")
        if kind == "checkbox":
            return [] if now else control.get("value", "on")
        radios = [c["value"] for c in self.form.controls if c["name"] == name and kind == "radio"]
        if choices := [each for each in control["options"] or radios if each != value]:
            return choices[-step % len(choices)]
        if kind == "date":
            return f"203{step}-01-01"
        return int(value or 0) + step if kind == "number" else f"{value or 1}{step}"

    def send(self, client, **typed):
        pressed = (
            {self.button["name"]: self.button.get("value", "")} if "name" in self.button else {}
        )
        data = self.form.values | {"key": new_id()} | self.typed | typed | pressed
        answer = client.post(self.button.get("formaction", self.form.action), data)
        assert answer.status_code < 500
        for job in Job.objects.filter(state=Job.State.WAITING):
            current_app.tasks[job.task].apply(args=[job.pk])
        return answer

    def ready(self, client, **typed):
        """A function that saves. A form with a preview is first taken as far as that."""
        if self.name.startswith("mishap/") or "top" in self.fields:
            preview = self.send(client, **typed)
            for form in forms_of(preview) if preview.status_code == 200 else ():
                if "shown" in form.values:
                    return lambda form=form: client.post(form.action, form.values)
            return lambda: None
        return lambda: self.send(client, **typed)


def presses(page):
    """The first of each kind."""
    forms = forms_of(page) if page.get("Content-Type", "").startswith("text/html") else []
    found = (Press(form, button) for form in forms for button in form.buttons or [{}])
    kinds = {press.kind: press for press in reversed(list(found))}
    return list(kinds.values())


def facts():
    def leaves(path, value):
        if isinstance(value, dict):
            return [leaf for key in value for leaf in leaves((*path, key), value[key])]
        items = value if isinstance(value, list) else [value]
        return [(*path, json.dumps(item, sort_keys=True, default=str)) for item in items]

    models = [Role, *(table.model for table in TABLES.values())]
    rows = ((model, row) for model in models if model is not Seat for row in model.objects.values())
    rows = ((model, row) for model, row in rows if row.get("kind") != "bye")  # it yields to a game
    found = {leaf for model, row in rows for leaf in leaves((model.__name__, row["id"]), row)}
    return {fact for fact in found if fact[2] != "revision"}


@contextmanager
def then_taken_back(client):
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies = cookies


def meetings(page_presses):
    for one, other in product(page_presses, repeat=2):
        fields = list(one.fields)
        yield one, {}, other, {}
        if one is other:
            for name in dict.fromkeys(fields[: MOST_FIELDS // 2] + fields[-MOST_FIELDS // 2 :]):
                first = {name: one.other_value(name, 1)}
                yield one, first, other, {}
                yield one, first, other, {name: one.other_value(name, 2)}
        elif fields:
            yield one, {fields[-1]: one.other_value(fields[-1], 1)}, other, {}


def walk(desk, addresses, forms):
    """For each meeting whose first save stored something: its form, and what the second lost."""
    before, done = facts(), set()
    for address in addresses:
        found = presses(desk.get(address))
        assert {press.name for press in found} <= {*FORMS, *OF_COUNTS, *NOT_WALKED}, address
        for one, first, other, second in meetings([p for p in found if p.name in forms]):
            meeting = repr((one.kind, first, other.kind, second))
            if meeting in done:
                continue
            with then_taken_back(desk):
                save_first, save_second = one.ready(desk, **first), other.ready(desk, **second)
                save_first()
                if (between := facts()) != before:
                    done.add(meeting)
                    save_second()
                    after = facts()
                    lost = (between - before - after) | ((before - between) & after)
                    if other.name in HALTING:
                        lost = {fact for fact in lost if (fact[0], fact[2]) != ("Countdown", "due")}
                    yield one.name, lost and f"{meeting} loses {min(lost)}"


def test_no_form_overwrites_what_it_did_not_show(director, desk):
    world, night = site.build(director), site.build(director, club=True)
    addresses = [address for _name, address in world.addresses]
    addresses += [address for name, address in night.addresses if name in ("club", "next-night")]
    saves = list(walk(desk, addresses + more_pages(world, director, desk), FORMS))
    assert [lost for _name, lost in saves if lost] == []
    assert dict(saves).keys() == FORMS.keys(), "each form must really be saved"


def test_nor_does_a_button_of_the_count_or_of_the_check(desk, make_event, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)  # so that no count runs out
    here = f"/e/{with_counts(make_event).slug}/"
    saves = list(walk(desk, [here + "results/", here + "check/"], OF_COUNTS))
    assert [lost for _name, lost in saves if lost] == []
    assert dict(saves).keys() == OF_COUNTS.keys(), "each form must really be saved"
