"""The cache: in the process on a laptop, and in Redis, while Redis answers, on a server."""

import logging
import time
from functools import partialmethod
from math import inf
from typing import Any

from django.core.cache import cache
from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

PAGES = 4000  # a national event's: every player's pages, in two languages
TIMEOUT = 0.25  # seconds to wait for Redis
RETRY = 5  # seconds to do without it after it has failed

logger = logging.getLogger(__name__)


class LocalCache(LocMemCache):
    _expire_info: dict[str, float | None]

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(location, params | {"OPTIONS": {"MAX_ENTRIES": PAGES}})

    # By the monotonic clock: putting the computer's back would lengthen every lock-out.
    def get_backend_timeout(self, timeout: Any = DEFAULT_TIMEOUT) -> float | None:
        seconds = self.default_timeout if timeout is DEFAULT_TIMEOUT else timeout
        return None if seconds is None else time.monotonic() + seconds

    def _has_expired(self, key: str) -> bool:
        expires = self._expire_info.get(key, -inf)
        return expires is not None and expires <= time.monotonic()


class SharedCache(LocalCache):
    """Redis, with this process's own memory standing in while Redis is down."""

    down_until = 0.0  # on the class, since each thread has an instance

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(location, params)
        options = {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT}
        self.redis = RedisCache(location, params | {"OPTIONS": options})

    def _ask(self, method: str, *args: Any, **kwargs: Any) -> Any:
        from redis import RedisError  # a laptop has no need to load it

        if time.monotonic() >= SharedCache.down_until:
            try:
                return getattr(self.redis, method)(*args, **kwargs)
            except RedisError as error:
                logger.warning("Redis is out of reach: %s", error)
                SharedCache.down_until = time.monotonic() + RETRY
        return getattr(super(), method)(*args, **kwargs)

    # Django builds the rest of a cache's methods on these.
    add = partialmethod(_ask, "add")
    get = partialmethod(_ask, "get")
    set = partialmethod(_ask, "set")
    touch = partialmethod(_ask, "touch")
    incr = partialmethod(_ask, "incr")
    has_key = partialmethod(_ask, "has_key")
    delete = partialmethod(_ask, "delete")

    def clear(self) -> None:
        """Only this site's keys: the same Redis holds the queue of jobs."""
        super().clear()
        client = self.redis._cache.get_client(write=True)
        for key in client.scan_iter(f"{self.key_prefix}:*"):
            client.delete(key)


def redis_is_up() -> bool:
    cache.has_key("up")  # any question finds out
    return time.monotonic() >= SharedCache.down_until
