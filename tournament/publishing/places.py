"""Where an event can be published, and what can go wrong on the way."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase
from rackside.base.plain.listening import is_this_computer

BRANCH = "gh-pages"  # unless another is named

Files = Mapping[str, bytes]  # a static site, by paths such as `standings/index.html`


class Kind(StrEnum):
    FOLDER = "folder"
    GIT = "git"
    SFTP = "sftp"
    FTPS = "ftps"
    RACKSIDE = "rackside"


@dataclass(frozen=True)
class Place:
    """All but the password or token, which is never stored with it."""

    kind: Kind
    address: str = ""  # of a repository or a site; or a host, with its port if that is unusual
    folder: str = ""  # on this computer, on the host or in the repository
    user: str = ""
    branch: str = ""
    host_key: str = ""  # the fingerprint that the director accepted
    taken_over: str = ""  # the turn of another sender, which the director agreed to end


class Sender(NamedTuple):
    """Every copy of an event has its `uid`, and only one of them may write its site."""

    uid: str
    id: str
    alias: str = ""  # another id of the same copy


class Sent(NamedTuple):
    written: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()


class Trouble(Refusal):
    """In a director's words, and with no secret in them. One that is `lasting` needs a director."""

    def __init__(self, text: Phrase, *, lasting: bool = False) -> None:
        super().__init__(str(text))
        self.text, self.lasting = text, lasting


class UnknownHost(Trouble):
    """Nothing is sent to it, not even the password, until its `fingerprint` is accepted."""

    def __init__(self, text: Phrase, fingerprint: str) -> None:
        super().__init__(text, lasting=True)
        self.fingerprint = fingerprint


class OtherSender(Trouble):
    """Nothing there is changed until a director agrees to end this `turn` of another copy."""

    def __init__(self, text: Phrase, turn: str) -> None:
        super().__init__(text, lasting=True)
        self.turn = turn


def may_carry_secret(scheme: str, host: str) -> bool:
    return scheme == "https" or (scheme == "http" and is_this_computer(host))


def folder_address(address: str) -> str:
    """A site's public address, such that a file's path can be added to it."""
    return address.removesuffix("index.html").rstrip("/") + "/" if address else ""
