"""Making a folder, wherever it is, hold an event's site and lose nothing of anybody else's.

A manifest in the folder names the event and marks each file that we wrote with its size and
digest. Before a file is touched its mark is blanked, which says "ours, in an unknown state", so
whoever comes after a cut knows what to send again and which temporary files to clear away.

It also names the sender, and that sender's turn. A director agrees to end one turn, so two copies
of an event never take a site from each other without being asked again.
"""

import hashlib
import json
import re
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from itertools import groupby
from typing import NamedTuple, Protocol

from rackside.base.plain import limits
from rackside.base.plain.i18n import phrase
from rackside.base.plain.values import new_id
from tournament.publishing.places import Files, OtherSender, Sender, Sent, Trouble

MANIFEST = ".rackside.json"
MANIFEST_SIZE = 20 * limits.MB
PROBE = ".rackside-test"
STAMP = "updated.js"  # open pages reload when it changes
FEEDS = ("standings.csv", "tourney.js")
EVERY_SITE = ("index.html", "standings/index.html", "pairings/index.html", *FEEDS, STAMP)
BATCH = 64  # files in flight; some SFTP servers keep no more than 100 open
NAMED = 5  # files in a message
CHECKPOINT = 10  # seconds of work that a cut may waste

_NAME = re.compile(r'(?![. ])[^\x00-\x1f\x7f\ud800-\udfff\\/:*?"<>|~]{1,200}(?<![. ])')
_MAIN_PAGE = re.compile(r"(index|(standings|pairings)/.*)\.html")


class Node(Enum):
    FOLDER = "folder"
    OTHER = "other"  # such as a link, which might lead anywhere


Seen = int | str | Node  # of a file, its size or its `digest`


class Head(NamedTuple):
    """What a manifest says beside its marks."""

    event: str
    sender: str
    turn: str


class Store(Protocol):
    """A folder. Its methods take many paths, so that it can save round trips.

    They raise `OSError` for what the place refuses, and `Trouble` for a lost connection.
    """

    where: str
    looks_quickly: bool  # so every file can be looked at every time

    def look(self, paths: Sequence[str]) -> Mapping[str, Seen]:
        """Those that exist. Links are not followed."""

    def read(self, path: str) -> bytes: ...

    def write(self, files: Files) -> None:
        """Each as a new file that a web server may read."""

    def rename(self, names: Mapping[str, str]) -> None:
        """From old names to new ones, over any file that is there."""

    def remove(self, paths: Sequence[str]) -> None: ...

    def make_folders(self, paths: Sequence[str]) -> None: ...

    def remove_folders(self, paths: Sequence[str]) -> None:
        """Those that are empty."""


def sync(store: Store, sender: Sender, files: Files, taken_over: str = "") -> Sent:
    """With no `files`, the site is taken down. That writes nothing, so a full disk allows it."""
    _refuse_unsafe(files)
    found, marks, litter = _read_manifest(store, sender, taken_over)
    head = found if found and found.sender == sender.id else Head(sender.uid, sender.id, new_id())
    wanted = {path: f"{len(data)}:{digest(data)}" for path, data in files.items()}
    seen, looked_at = _survey(store, marks, wanted)
    _refuse_strangers(store, marks, seen, [p for p in looked_at if p in wanted])

    stale = [p for p in looked_at if p in wanted and not _is_whole(marks, seen, p, wanted[p])]
    dropped = sorted(marks.keys() - wanted.keys(), key=lambda p: (p not in EVERY_SITE, p))
    removed = [p for p in dropped if _is_ours(marks, seen, p)]
    litter += [part(p) for p in marks if _is_file(seen.get(part(p)))]
    store.remove(litter)
    if not (stale or dropped) and files and head == found:
        return Sent()

    def stage(path: str) -> int:
        return _stage(path, new=path not in seen)

    stale.sort(key=lambda path: (stage(path), path))
    if files:
        marks = {p: mark for p, mark in marks.items() if p in wanted or p not in seen}
        marks |= dict.fromkeys(stale + removed, "")
        saved_at = _write_manifest(store, head, marks)
        for level in _levels(folder for folder in folders_of(stale) if folder not in seen):
            store.make_folders(level)
        for batch in (b for _, paths in groupby(stale, stage) for b in _batches(list(paths))):
            _put(store, {path: files[path] for path in batch})
            marks |= {path: wanted[path] for path in batch}
            if time.monotonic() - saved_at > CHECKPOINT:
                saved_at = _write_manifest(store, head, marks)
    store.remove(removed)
    emptied = folders_of(dropped) - folders_of(wanted)
    for level in reversed(_levels(f for f in emptied if seen.get(f) is Node.FOLDER)):
        store.remove_folders(level)
    if files:
        _write_manifest(store, head, wanted)
    elif not any(_is_file(seen.get(p)) for p in set(dropped) - set(removed)):
        store.remove(list(store.look([MANIFEST])))  # else it stays, to say what is still up
    return Sent(tuple(stale), tuple(removed))


def still_up(store: Store, sender: Sender, taken_over: str = "") -> Trouble | None:
    """What there is to tell once `sync` has taken the site down."""
    found, marks, _litter = _read_manifest(store, sender, taken_over)
    paths = list(marks if found else EVERY_SITE)
    seen = _look(store, paths)
    if not (left := [path for path in paths if _is_file(seen.get(path))]):
        return None
    names = ", ".join(left[:NAMED]) + ", …" * (len(left) > NAMED)
    if found:
        text = phrase(
            "Somebody else has changed these files at %(where)s, so they are still up: %(names)s. "
            "The rest is removed. Delete them there, and take the site down again.",
            where=store.where,
            names=names,
        )
    else:
        text = phrase(
            "Pages are still up at %(where)s: %(names)s. Rackside’s list of its own files is not "
            "there, so it removed nothing. Delete the site there, and take it down again.",
            where=store.where,
            names=names,
        )
    return Trouble(text, lasting=True)


def probe(store: Store, sender: Sender, taken_over: str = "") -> None:
    """Do all that `sync` needs to, on a file that is then removed."""
    _found, marks, litter = _read_manifest(store, sender, taken_over)
    _refuse_strangers(store, marks, _look(store, EVERY_SITE), EVERY_SITE)
    store.remove(litter)
    try:
        _put(store, {PROBE: b"1"})
        _put(store, {PROBE: b"2"})
        store.read(PROBE)
    except OSError:
        _clear(store, [PROBE, part(PROBE)])
        raise
    store.remove([PROBE])


def digest(data: bytes) -> str:
    """The start of git's name for it, so that a repository's files need not be fetched."""
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()[:16]


def is_safe(path: str) -> bool:
    """It stays inside its folder on any system, and is no hidden file such as `.htaccess`."""
    return len(path) < 1000 and all(_NAME.fullmatch(name) for name in path.split("/"))


def part(path: str) -> str:
    """Its name until all of it has arrived."""
    folder, slash, name = path.rpartition("/")
    return f"{folder}{slash}.{name.lstrip('.')}.rackside-part"


def folders_of(paths: Iterable[str]) -> set[str]:
    return {path[: slash.start()] for path in paths for slash in re.finditer("/", path)}


def _stage(path: str, *, new: bool) -> int:
    """Whatever a page links to arrives before it, and what most people read before the rest."""
    if path == STAMP:
        return 5
    if _MAIN_PAGE.fullmatch(path):
        return 2 if new and path != "index.html" else 3
    if path.endswith(".html") or path in FEEDS:
        return 1 if new else 4
    return 0


def _batches(paths: Sequence[str]) -> list[Sequence[str]]:
    return [paths[start : start + BATCH] for start in range(0, len(paths), BATCH)]


def _levels(paths: Iterable[str]) -> list[list[str]]:
    by_depth = sorted((path.count("/"), path) for path in paths)
    return [[path for _, path in level] for _, level in groupby(by_depth, lambda pair: pair[0])]


def _look(store: Store, paths: Collection[str]) -> dict[str, Seen]:
    """From the top down, and never through anything but a real folder."""
    seen: dict[str, Seen] = {}
    for level in _levels({*paths, *folders_of(paths)}):
        within = [p for p in level if "/" not in p or seen.get(p.rpartition("/")[0]) is Node.FOLDER]
        seen |= store.look(within)
    return seen


def _survey(
    store: Store, marks: Mapping[str, str], wanted: Mapping[str, str]
) -> tuple[dict[str, Seen], list[str]]:
    """What is there, and the paths that were asked about."""
    every = sorted({*marks, *wanted})
    parts = [part(path) for path, mark in marks.items() if not mark]
    if not store.looks_quickly:
        some = [p for p in every if marks.get(p) != wanted.get(p) or p in EVERY_SITE]
        seen = _look(store, some + parts)
        if all(path in seen for path in some if marks.get(path)):  # else somebody has deleted files
            return seen, some
    return _look(store, every + parts), every


def _is_file(found: Seen | None) -> bool:
    return isinstance(found, int | str)


def _is_whole(marks: Mapping[str, str], seen: Mapping[str, Seen], path: str, mark: str) -> bool:
    return marks.get(path) == mark and str(seen.get(path)) in mark.split(":")


def _is_ours(marks: Mapping[str, str], seen: Mapping[str, Seen], path: str) -> bool:
    """An empty file is what a stick that was pulled out too soon makes of ours."""
    if path not in marks or not _is_file(seen.get(path)):
        return False
    return not marks[path] or seen[path] == 0 or _is_whole(marks, seen, path, marks[path])


def _refuse_unsafe(paths: Iterable[str]) -> None:
    if unsafe := [path for path in paths if not is_safe(path)]:
        raise Trouble(phrase("%(name)s cannot be a file's name.", name=unsafe[0]), lasting=True)


def _refuse_strangers(
    store: Store, marks: Mapping[str, str], seen: Mapping[str, Seen], paths: Sequence[str]
) -> None:
    strangers = [path for path in paths if path in seen and not _is_ours(marks, seen, path)]
    strangers += sorted(f for f in folders_of(paths) if seen.get(f, Node.FOLDER) is not Node.FOLDER)
    if STAMP in strangers and not marks:
        text = phrase(
            "%(where)s has a published site, but Rackside’s list of its files is not there, so "
            "nothing was sent. Delete the site there, and try again.",
            where=store.where,
        )
        raise Trouble(text, lasting=True)
    if strangers:
        text = phrase(
            "%(name)s at %(where)s was written or changed by somebody else, so nothing was sent. "
            "Move it away, or choose another folder.",
            name=strangers[0],
            where=store.where,
        )
        raise Trouble(text, lasting=True)


def _put(store: Store, files: Files) -> None:
    parts = {part(path): path for path in files}
    try:
        store.write({name: files[path] for name, path in parts.items()})
    except OSError:
        _clear(store, list(parts))
        raise
    store.rename(parts)


def _clear(store: Store, paths: Sequence[str]) -> None:
    with suppress(OSError, Trouble):  # or else the next try does it
        store.remove(list(store.look(paths)))


def _write_manifest(store: Store, head: Head, marks: Mapping[str, str]) -> float:
    _put(store, {MANIFEST: json.dumps(head._asdict() | {"files": marks}, sort_keys=True).encode()})
    return time.monotonic()


def _read_manifest(
    store: Store, sender: Sender, taken_over: str
) -> tuple[Head | None, dict[str, str], list[str]]:
    """Its head, the marks by path, and what a cut has left lying beside the manifest."""
    seen = store.look([MANIFEST, part(MANIFEST), PROBE, part(PROBE)])
    # Where a file must be removed before another takes its name, a cut may have come in between.
    name = MANIFEST if MANIFEST in seen else part(MANIFEST)
    manifest = _parse(store.read(name)) if _is_file(seen.get(name)) else None
    if manifest is None and name == MANIFEST:
        text = phrase(
            "%(name)s at %(where)s, which lists the published files, is damaged. "
            "Delete it and those files, or choose another folder.",
            name=MANIFEST,
            where=store.where,
        )
        raise Trouble(text, lasting=True)
    if manifest is None:
        return None, {}, list(seen)
    head, marks = manifest
    if head.event != sender.uid:
        text = phrase(
            "%(where)s holds the site of another event. Take that down, or choose another folder.",
            where=store.where,
        )
        raise Trouble(text, lasting=True)
    if head.sender not in (sender.id, sender.alias) and head.turn != taken_over:
        text = phrase(
            "The site at %(where)s is now published from another computer or another copy of this "
            "event, or by a destination that was forgotten. Nothing was changed there.",
            where=store.where,
        )
        raise OtherSender(text, head.turn)
    if name != MANIFEST:
        store.rename({name: MANIFEST})
    return head, marks, [path for path in seen if path != name]


def _parse(data: bytes) -> tuple[Head, dict[str, str]] | None:
    with suppress(ValueError, RecursionError):
        match json.loads(data):
            case {"event": str(uid), "sender": str(by), "turn": str(turn), "files": dict(marks)}:
                safe = {p: m for p, m in marks.items() if is_safe(p) and isinstance(m, str)}
                if by and turn.isalnum() and len(turn) < 100:
                    return Head(uid, by, turn), safe
    return None
