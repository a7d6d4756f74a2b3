"""The annotator's page. One address shows it, previews a line and saves one."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from games.forms.records import EditForm
from games.models import Record
from games.pictures import Picture, faces, sketch
from games.rules import Game, RuleError
from games.rules.amending import Edit
from games.rules.errors import OutOfTurn
from games.rules.gcg.writing import caveats
from games.rules.turns import Challenge
from games.services.records import edit_turns, undo_edit
from games.services.turn_log import Splice
from games.sheet import Line, Recount, sheet
from lexicon.models import WordList
from lexicon.services import list_for
from lexicon.tiles import BLANK, spell
from rackside.base.access import allowed
from rackside.base.changes import Actor, DuplicateRequest
from rackside.base.models import Level
from rackside.base.plain.errors import Refusal
from rackside.base.web import actor

Context = dict[str, object]
TURNS_SAID = 4  # as many as finish a game of four; a change of order may touch every turn


@dataclass(frozen=True)
class AnnotatorContext:
    """The template and hooks that an event passes to the annotator."""

    template: str = "games/annotate_alone.html"
    context: Context = field(default_factory=dict)
    notice: Callable[[Game], str] = lambda game: ""  # HTML, given the scores that stand
    # Given the game before and after, in the same transaction. It returns anything to be said.
    saved: Callable[[Actor, Game, Game], str] = lambda actor, old, new: ""


def annotate(request: HttpRequest, record: Record, setting: AnnotatorContext) -> HttpResponse:
    """The caller has checked that the visitor may keep score."""
    page, response = _Page(request, record, setting), HttpResponse()
    if request.method == "POST":
        response = page.save()
    elif "line" in request.GET:
        response = page.preview(EditForm(request.GET).edit())
    else:
        keys = (*page.game.profile.tiles.letters, BLANK)
        typing = zip(map(spell, zip(keys)), faces(keys, page.game.profile.tiles), strict=True)
        response = render(request, setting.template, {**page.state(), "keys": typing})
    add_never_cache_headers(response)
    return response


@dataclass
class _Page:
    request: HttpRequest
    record: Record
    setting: AnnotatorContext

    @cached_property
    def game(self) -> Game:
        return self.record.replay()

    @cached_property
    def word_list(self) -> WordList | None:
        return list_for(self.record.word_list, self.game.profile.tiles)

    def save(self) -> HttpResponse:
        said: Context = {}
        try:
            said = self._write()
        except DuplicateRequest:  # a retry, after an answer that was lost
            self._reload()
        except Refusal as refusal:
            self._reload()
            said = {"refusal": refusal}
        html = render_to_string("games/saved.html", {**self.state(), **said}, self.request)
        answer = {"saved": "refusal" not in said, "version": self.record.version}
        return JsonResponse({**answer, "html": html})

    @transaction.atomic
    def _write(self) -> Context:
        writer, version = actor(self.request), self.request.POST.get("version", "")
        if self.request.POST.get("action") == "undo":
            old, self.game = undo_edit(self.record, writer, version)
        else:
            edit = EditForm(self.request.POST).edit()
            old, self.game = edit_turns(self.record, writer, version, edit, self.word_list)
        remark = self.setting.saved(writer, *map(self.record.standing, (old, self.game)))
        return {**_difference(old, self.game), "remark": remark}

    def _reload(self) -> None:
        self.record = Record.objects.select_related("space__parent").get(pk=self.record.pk)
        self.game = self.record.replay()

    def preview(self, edit: Edit) -> HttpResponse:
        game = self.record.standing(self.game)
        if edit.chosen not in range(len(game.steps)):  # somebody else may have removed it
            edit = replace(edit, chosen=None)
        before = game.after(edit.span(game)[0])
        context: Context = {"picture": Picture(before, sketch(before, edit.line))}
        if edit.line and "!" not in edit.line.partition("#")[0]:
            try:
                context["coming"] = sheet(edit.head(game), len(before.steps))
            except Refusal as refusal:
                context["hint"] = refusal
        upto = game if edit.chosen is None else game.after(edit.chosen + 1)
        return render(self.request, "games/preview.html", {**context, **_prompts(upto)})

    def state(self) -> Context:
        game = self.record.standing(self.game)
        lines = sheet(game)
        faults = [(line, fault) for line in lines for fault in line.step.faults]
        return {
            **self.setting.context,
            **_prompts(game),
            "record": self.record,
            "game": game,
            "picture": Picture(game),
            "rows": list(map(Line.row, lines, self.game.lines())),
            "faults": faults,
            "out_of_turn": not game.ended and any(isinstance(f, OutOfTurn) for _line, f in faults),
            "recount": Recount(self.game),
            "caveats": caveats(game),
            "word_list": self.word_list,
            "notice": self.setting.notice(game),
            "director": allowed(self.request, self.record.space, Level.DIRECTOR),
        }


def _difference(old: Game, new: Game) -> Context:
    """The turns that went and came, and the word list's verdict if there is a new one."""
    start, removed, added = Splice.between(old.turns, new.turns)
    gone = [t for t in sheet(old, start, start + len(removed)) if t.step.turn not in added]
    entered = [t for t in sheet(new, start, start + len(added)) if t.step.turn not in removed]
    moves = (line.step.turn.move for line in entered if not line.step.problem)
    return {
        "removed": gone[:TURNS_SAID],
        "entered": entered[:TURNS_SAID],
        "held": [
            (name, spell(rack))
            for seat, (name, rack) in enumerate(zip(new.players, new.racks, strict=False))
            if rack and (rack,) != old.racks[seat : seat + 1]
        ],
        "ruling": next((m for m in moves if isinstance(m, Challenge) and m.by_list), None),
    }


def _prompts(game: Game) -> Context:
    """What may come next: a challenge of some words, or the count of the last racks."""
    position, closing = game.position, list[Line]()
    if game.ended and not game.finished:
        with suppress(RuleError):  # then the racks must be typed
            closing = sheet(game.play("="), len(game.steps))
    play = position.last_play
    return {
        "now": game,
        "closing": closing,
        "holders": [name for name, held in zip(game.players, position.held, strict=True) if held],
        "challenged": play and {"player": play.player, "words": [spell(w[0]) for w in play.words]},
    }
