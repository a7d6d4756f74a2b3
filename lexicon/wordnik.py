"""Wordnik's free list: the one thing that the site fetches, and only when it is asked to."""

import hashlib
from http.client import HTTPException
from urllib.request import urlopen

from django.conf import settings
from django.utils.translation import gettext as _

from rackside.base.plain import limits
from rackside.base.plain.errors import Refusal

NAME = "Wordnik 2021"
SHA256 = "bfd1b4eb4ade1ba81e84c7e24248b9a1aecec9d9baa427453b367a83e30e0451"
LARGEST = 3 * limits.MB
TIMEOUT = 30  # seconds


def fetch() -> bytes:
    try:
        with urlopen(settings.WORDNIK_URL, timeout=TIMEOUT) as response:
            data: bytes = response.read(LARGEST)
    except (HTTPException, OSError, ValueError) as error:
        raise Refusal(
            _("Wordnik’s list could not be fetched (%(reason)s). Is this computer online?")
            % {"reason": error}
        ) from error
    if hashlib.sha256(data).hexdigest() != SHA256:
        raise Refusal(
            _("What arrived is not Wordnik’s list. The network may want you to sign in first.")
        )
    return data
