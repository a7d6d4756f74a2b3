"""Speaking to another Rackside: its key, the requests, and what its answers mean."""

import gzip
import json
import re
import ssl
import zlib
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from enum import StrEnum
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlencode, urlsplit

from pydantic import BaseModel, ValidationError

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal
from rackside.base.plain.i18n import Phrase, phrase
from rackside.base.plain.i18n import gettext as _
from tournament.publishing.places import Kind, Place, Trouble, may_carry_secret

SILENCE = 15  # seconds, on the way there
WORK = 120  # seconds in which the server may take in or write out a whole event

_KEY = re.compile(
    r"(https?://(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?/e/[\w-]{1,60}/)#key=([\w-]{20,100})",
    re.ASCII,
)


class Stage(StrEnum):
    """How far a key has got."""

    RESERVED = "reserved"  # for an event that is yet to come from another computer
    OFFERED = "offered"  # for an event that is still directed here, and is to be fetched
    AWAY = "away"
    RETURNED = "returned"
    WITHDRAWN = "withdrawn"


class Standing(BaseModel):
    """What a server has of the event. It tells whoever holds the key."""

    stage: Stage
    uid: str = ""
    serial: int = 0  # of the last delivery that it took
    mark: str = ""  # of the sender's last change in that delivery
    pictures: list[str] = []  # the digests of those that it has, and that need not be sent again


class Overtaken(Trouble):
    """The server has taken something else since it was asked. Asking again settles it."""


class Rejected(Trouble):
    """The server has read what was sent, and has kept none of it."""


@dataclass(frozen=True)
class Key:
    """One thing to paste. A browser that opens it keeps the token, a fragment, to itself."""

    address: str  # the event's own on the server
    token: str = field(repr=False)

    @classmethod
    def read(cls, text: str) -> "Key":
        found = _KEY.fullmatch("".join(text.split()))
        if not (found and _is_address(found[1])):
            text_ = phrase(
                "That is not a key from a Rackside server. Copy all of it, and paste it."
            )
            raise Trouble(text_, lasting=True)
        return cls(found[1], found[2])

    @property
    def text(self) -> str:
        return f"{self.address}#key={self.token}"

    @property
    def place(self) -> Place:
        return Place(Kind.RACKSIDE, self.address)

    def standing(self) -> Standing:
        try:
            return Standing.model_validate_json(self.ask("standing", patience=SILENCE))
        except ValidationError as error:
            raise Trouble(_no_rackside(self.address)) from error

    def ask(
        self,
        action: str,
        values: Mapping[str, object] | None = None,
        body: bytes = b"",
        patience: float = WORK,
    ) -> bytes:
        """No redirect is followed, so the token goes to no other address."""
        parts = urlsplit(self.address)
        path = f"{parts.path}delivery/{action}/?{urlencode(values or {})}"
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/gzip"}
        try:
            with closing(_connection(parts.scheme, parts.netloc)) as connection:
                # In pieces, since the time-out is for each, and a slow line is no silent one.
                pieces = (body[at : at + 16_384] for at in range(0, len(body), 16_384))
                connection.request(
                    "POST", path, pieces, headers | {"Content-Length": str(len(body))}
                )
                connection.sock.settimeout(patience)
                answer = connection.getresponse()
                content = answer.read(limits.ARCHIVE_FILE + 1)
                if answer.length and len(content) <= limits.ARCHIVE_FILE:
                    raise ConnectionError
        except ssl.SSLCertVerificationError as error:
            text = phrase(
                "The certificate of %(host)s cannot be trusted, so nothing was sent. If this Wi-Fi "
                "has a page to sign in on, sign in there.",
                host=parts.netloc,
            )
            raise Trouble(text) from error
        except (OSError, HTTPException, UnicodeError) as error:
            text = phrase(
                "%(host)s cannot be reached, or the connection was lost.", host=parts.netloc
            )
            raise Trouble(text) from error
        if answer.status != HTTPStatus.OK:
            raise _trouble(self.address, answer.status, content)
        return content


def zipped(content: bytes) -> bytes:
    return gzip.compress(content, 4)


def unzipped(data: bytes) -> bytes:
    """Within the limit of an archive. Raises `ValueError` unless it is whole."""
    reader = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)
    try:
        content = reader.decompress(data, limits.ARCHIVE_FILE + 1)
    except zlib.error as error:
        raise ValueError("gzip") from error
    if len(content) > limits.ARCHIVE_FILE:
        limit = limits.ARCHIVE_FILE // limits.MB
        raise Refusal(
            _("Unpacked, it is larger than the limit of %(limit)d MB.") % {"limit": limit}
        )
    if not reader.eof:
        raise ValueError("gzip")
    return content


def _is_address(text: str) -> bool:
    try:
        return urlsplit(text).port != 0
    except ValueError:
        return False


def _connection(scheme: str, host: str) -> HTTPConnection:
    if scheme == "https":
        return HTTPSConnection(host, timeout=SILENCE, context=ssl.create_default_context())
    plain = HTTPConnection(host, timeout=SILENCE)
    if not may_carry_secret(scheme, plain.host):
        text = phrase(
            "%(host)s does not use HTTPS, so anybody on the way could read the key. Nothing was "
            "sent.",
            host=host,
        )
        raise Trouble(text, lasting=True)
    return plain


def _no_rackside(address: str) -> Phrase:
    return phrase(
        "%(host)s does not answer as a Rackside that takes deliveries. Its address may have "
        "changed, or its release may be too old.",
        host=urlsplit(address).netloc,
    )


def _trouble(address: str, status: int, content: bytes) -> Trouble:
    host = urlsplit(address).netloc
    match status:
        case HTTPStatus.UNAUTHORIZED | HTTPStatus.TOO_MANY_REQUESTS:
            text = phrase(
                "%(host)s does not know this key. It may have been replaced, or its event deleted.",
                host=host,
            )
            return Trouble(text, lasting=True)
        case HTTPStatus.CONFLICT:
            return Overtaken(phrase("%(host)s was busy with another delivery.", host=host))
        case HTTPStatus.UNPROCESSABLE_ENTITY:
            text = phrase("%(host)s refused it: %(reason)s", host=host, reason=_reason(content))
            return Rejected(text, lasting=True)
        case HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            text = phrase(
                "%(host)s takes nothing so large. Its administrator can raise the proxy’s limit.",
                host=host,
            )
            return Rejected(text, lasting=True)
        case HTTPStatus.INSUFFICIENT_STORAGE:
            return Rejected(phrase("The disk of %(host)s is full.", host=host))
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.REQUEST_TIMEOUT:
        return Trouble(phrase("%(host)s has a fault (error %(code)d).", host=host, code=status))
    return Trouble(_no_rackside(address), lasting=True)


def _reason(content: bytes) -> str:
    try:
        return "".join(filter(str.isprintable, str(json.loads(content)["reason"])[:400]))
    except (ValueError, LookupError, TypeError):
        return "?"
