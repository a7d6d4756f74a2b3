"""A director's own tile sets: typing one, and deleting one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from lexicon.forms import OwnTilesForm
from lexicon.own_tiles import add_tile_set
from rackside.base.access import creator
from rackside.base.web import posted, refusals_to


def tile_sets(request: HttpRequest) -> HttpResponse:
    user = creator(request)
    if "delete" in request.POST:
        user.tile_sets.filter(pk=request.POST["delete"].replace("\0", "")).delete()
        return redirect("tile-sets")
    form = OwnTilesForm(posted(request))
    if form.is_valid():
        with refusals_to(form):
            tiles = add_tile_set(user, **form.cleaned_data)
            text = _("%(name)s is now in each menu of tile sets.")
            messages.success(request, text % {"name": tiles.name})
            return redirect("tile-sets")
    page = {"form": form, "sets": user.tile_sets.order_by("name")}
    return render(request, "lexicon/tile_sets.html", page)
