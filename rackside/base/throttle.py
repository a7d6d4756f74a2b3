"""Limits on how often someone may try something."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from rackside.base.plain.errors import Refusal
from rackside.base.plain.values import digest


class Throttled(Refusal):
    """The allowance is spent, for now."""


@dataclass(frozen=True)
class Throttle:
    """Allows each `who` so many tries, in a period that begins with the first of them."""

    name: str
    tries: int
    seconds: int

    def spend(self, *who: object) -> None:
        """Count a try before it is made, so that tries sent together cannot slip through."""
        key = self._key(who)
        cache.add(key, 0, self.seconds)
        try:
            spent = cache.incr(key)
        except ValueError:  # the period has just ended
            return
        if spent > self.tries:
            self.refund(*who)
            raise Throttled(_("Too many tries. Please wait a few minutes, then try again."))

    def refund(self, *who: object) -> None:
        """Give a try back, where only the wrong ones should count."""
        with suppress(ValueError):
            cache.decr(self._key(who))

    def _key(self, who: tuple[object, ...]) -> str:
        return f"throttle:{self.name}:{digest(*who)}"


def client_address(request: HttpRequest) -> str:
    """Where a request came from. A whole hall may share one address."""
    text: str = request.META.get("REMOTE_ADDR", "")
    if settings.BEHIND_PROXY:
        # Our proxy adds the last entry; the client may have made up the others.
        text = request.headers.get("X-Forwarded-For", text).rpartition(",")[2].strip()
    try:
        address = ip_address(text)
    except ValueError:
        return text
    if isinstance(address, IPv6Address):
        # One subscriber holds a whole /64.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return text
