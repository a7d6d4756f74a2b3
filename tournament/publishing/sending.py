"""Putting a static site in a folder, in a git repository, or on a host by SFTP or FTPS.

Each function raises `Trouble`, and may be called again after any failure. A folder on this
computer must exist. On a host the last part of the folder is made, if the rest is there.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING

from tournament.publishing import folder, troubles
from tournament.publishing.places import Files, Kind, Place, Sender, Sent
from tournament.publishing.syncing import Store, probe, still_up, sync

if TYPE_CHECKING:
    from tournament.publishing.ftps import Ftps
    from tournament.publishing.sftp import Sftp


def check(place: Place, secret: str, sender: Sender) -> None:
    """Prove that the event's site can be written there, and leave nothing."""
    with _opened(place, secret, keep=False) as store:
        probe(store, sender, place.taken_over)


def send(place: Place, secret: str, sender: Sender, files: Files) -> Sent:
    """Write the files that differ, and remove those of ours that are no longer among them."""
    with _opened(place, secret, keep=True) as store:
        return sync(store, sender, files, place.taken_over)


def take_down(place: Place, secret: str, sender: Sender) -> Sent:
    """Remove our files. If any of the site is still up after that, it is `Trouble`."""
    with _opened(place, secret, keep=True) as store:
        sent = sync(store, sender, {}, place.taken_over)
        trouble = still_up(store, sender, place.taken_over)
    if trouble:  # only now, since git pushes as it is closed
        raise trouble
    return sent


@contextmanager
def _opened(place: Place, secret: str, *, keep: bool) -> Iterator[Store]:
    """The libraries take long to import, so each waits until it is used."""
    if place.kind == Kind.FOLDER:
        with folder.opened(place) as local:
            yield local
    elif place.kind == Kind.GIT:
        from tournament.publishing import git

        with git.opened(place, secret) as branch:
            yield branch
            if keep:
                branch.push()
    else:
        with _host(place, secret) as host:
            made = not host.is_folder("")
            if made:
                if not host.is_folder(".."):
                    raise troubles.missing_folder(host.where)
                host.make_folders([""])
                host.is_folder("")
            yield host
            if made:
                host.remove_folders([""])  # if nothing was put in it


def _host(place: Place, secret: str) -> "AbstractContextManager[Sftp | Ftps]":
    if place.kind == Kind.SFTP:
        from tournament.publishing import sftp

        return sftp.opened(place, secret)
    if place.kind == Kind.FTPS:
        from tournament.publishing import ftps

        return ftps.opened(place, secret)
    raise ValueError(f"{place.kind} takes no files")
