"""The site's settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["RACKSIDE_DATA"] = tempfile.mkdtemp(prefix="rackside-tests-")
atexit.register(shutil.rmtree, os.environ["RACKSIDE_DATA"], ignore_errors=True)

from rackside.settings import *  # noqa: F403
from rackside.settings import CACHES, DATA_DIR, DATABASES

CACHES["default"]["KEY_PREFIX"] = DATA_DIR.name  # parallel tests share one Redis
WORDNIK_URL = ""  # no test reaches the internet
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in real use: threads cannot share a database in memory safely.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
