"""The manual, from the Markdown in docs/, so that it is there with no internet."""

import posixpath
from mimetypes import guess_type
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.cache import cache_control
from markdown import Markdown
from markdown.treeprocessors import Treeprocessor

CONTENTS = "README"


def page(request: HttpRequest, name: str = CONTENTS) -> HttpResponse:
    text = _file(f"{name}.md").read_text(encoding="utf-8")
    markdown = Markdown(
        extensions=["fenced_code", "sane_lists", "tables", "toc"],
        extension_configs={"tables": {"use_align_attribute": True}},  # the policy forbids styles
    )
    markdown.treeprocessors.register(_ForTheSite(markdown), "site", -1)
    context = {
        "title": text.partition("\n")[0].lstrip("# "),
        "body": mark_safe(markdown.convert(text)),
        "contents": name == CONTENTS,
    }
    return render(request, "rackside/manual.html", context)


@cache_control(max_age=3600)
def picture(request: HttpRequest, name: str) -> HttpResponse:
    return HttpResponse(_file(name).read_bytes(), content_type=guess_type(name)[0])


def _file(name: str) -> Path:
    """Looked up among the files that exist, so that no address leads out of the folder."""
    folder: Path = settings.FILES / "docs"
    for path in folder.rglob("*.*"):
        if path.relative_to(folder).as_posix() == name:
            return path
    raise Http404


class _ForTheSite(Treeprocessor):
    """Turns links between files into routes, and lets a wide table scroll on a phone."""

    def run(self, root: Element) -> None:
        for element in root.iter():
            for attribute in {"href", "src"} & element.attrib.keys():
                element.set(attribute, _route(element.attrib[attribute]))
        for place, block in enumerate(root):
            if block.tag == "table":
                root[place] = Element("div", {"class": "scroll", "tabindex": "0"})
                root[place].append(block)


def _route(link: str) -> str:
    parts = urlsplit(link)
    if parts.scheme or not parts.path or parts.path.startswith("/"):
        return link
    name, suffix = posixpath.splitext(parts.path)
    if suffix != ".md":
        path = reverse("manual") + parts.path
    elif posixpath.basename(name) == CONTENTS:
        path = reverse("manual")
    else:
        path = reverse("manual-page", args=[name])
    return parts._replace(path=path).geturl()
