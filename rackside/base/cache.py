"""The cache: in the process on a laptop, and in Redis, while Redis answers, on a server."""

import logging
import time
from functools import partialmethod
from typing import Any

from django.core.cache import cache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

PAGES = 4000  # a national event's: every player's pages, in two languages
PATIENCE = 0.25  # seconds to wait for Redis
RETRY = 5  # seconds to do without it after it has failed

logger = logging.getLogger(__name__)


class LocalCache(LocMemCache):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(location, params | {"OPTIONS": {"MAX_ENTRIES": PAGES}})


class SharedCache(LocalCache):
    """Redis, with this process's own memory standing in while Redis is down."""

    down_until = 0.0  # on the class, since each thread has an instance

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(location, params)
        options = {"socket_timeout": PATIENCE, "socket_connect_timeout": PATIENCE}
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
