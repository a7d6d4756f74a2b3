"""Turning the live site's pages, styles and scripts into ones that need no server."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from hashlib import blake2b
from html import unescape
from posixpath import dirname, join, normpath

UPDATED = "updated.js"

# Users' text is escaped, so these quotes and brackets can only be the templates' own.
_ADDRESS = re.compile(r' (?:href|src|property="og:(?:url|image)" content)="((?:/(?!/)|\?)[^"]*)"')
_LINK = re.compile(r'href="((?:/(?!/)|\?)[^"]*)"')
_SOURCE = re.compile(r'src="(/(?!/)[^"]*)"')
_PREVIEW = re.compile(r'(<meta property="og:(?:url|image)" content=")(/[^"]*)(">)')
_POLLING = re.compile(r' data-(?:from|own-row)="[^"]*"|( data-live)="\d+"')
_GONE = "\0"
_DEAD = re.compile(f'<a [^>]*"{_GONE}"[^>]*>(.*?)</a>|<(?:img|link) [^>]*"{_GONE}"[^>]*>', re.S)
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.M)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.M)


def addresses_in(page: str) -> list[str]:
    """Those of this site, as they are written."""
    return _ADDRESS.findall(page)


def whole(address: str, path: str) -> str:
    """What an address that is written in the page at `path` means."""
    return unescape(path + address if address.startswith("?") else address)


def as_file(page: str, name: str, target: Callable[[str], str | None], public: str) -> str:
    """The page as the file `name`. `target` gives the file for an address, if there is one.

    A link to no file becomes plain text. Previews need whole addresses, so they need `public`.
    """
    root = "../" * name.count("/")

    def relative(attribute: str) -> Callable[[re.Match[str]], str]:
        return lambda m: f'{attribute}="{root + file if (file := target(m[1])) else _GONE}"'

    def preview(found: re.Match[str]) -> str:
        file = target(found[2])
        return f"{found[1]}{public}{file}{found[3]}" if public and file else ""

    page = _SOURCE.sub(relative("src"), _LINK.sub(relative("href"), page))
    page = _POLLING.sub(r"\1", _PREVIEW.sub(preview, page))
    if _GONE in page:
        page = _DEAD.sub(r"\1", page)
    return page.replace('<script type="module" ', "<script defer ")


def with_edition(page: str, name: str) -> tuple[str, str]:
    """The page with its mark, and that mark: a hash of its name, and one of its content."""
    edition = "-".join(blake2b(text.encode(), digest_size=4).hexdigest() for text in (name, page))
    marks = f'data-edition="{edition}" data-root="{"../" * name.count("/")}"'
    return page.replace("<html ", f"<html {marks} ", 1), edition


def news(
    updated: str, notices: str, players: Mapping[str, str], editions: Mapping[str, str]
) -> str:
    """`updated.js`, with each person's page and the editions of the pages that are up to date."""
    listed = " ".join(sorted(editions.values()))
    facts = {"updated": updated, "notices": notices.strip(), "players": players, "editions": listed}
    detail = json.dumps(facts, separators=(",", ":"))
    return f'document.dispatchEvent(new CustomEvent("site:news", {{ detail: {detail} }}));\n'


def used_by_style(name: str, style: str) -> Iterator[str]:
    """Its fonts and pictures, and the licence of each font."""
    for address in re.findall(r'url\("(?!data:)([^"]+)"\)', style):
        yield (used := normpath(join(dirname(name), address)))
        if used.endswith(".woff2"):
            yield re.sub(r"-[^/]*$", ".LICENSE.txt", used)


def classic_script(name: str, read: Callable[[str], str]) -> str:
    """A module with its imports inside it, since a browser loads no module from a disk."""
    return f'(async () => {{\n"use strict";\n{_inlined(name, read)}}})();\n'


def _inlined(name: str, read: Callable[[str], str]) -> str:
    def imported(found: re.Match[str]) -> str:
        other = normpath(join(dirname(name), found[2]))
        names = ", ".join(each for _all, each in _EXPORT.findall(read(other)))
        wanted = found[1].replace(" as ", ": ")
        return f"const {wanted} = (() => {{\n{_inlined(other, read)}return {{ {names} }};\n}})();"

    return _IMPORT.sub(imported, _EXPORT.sub(r"\1", read(name)))
