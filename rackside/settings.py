"""Settings, from the environment. With nothing set, the site runs on one laptop."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext

from rackside import environment
from rackside.base.plain import limits

django_stubs_ext.monkeypatch()

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and the manual inside this package; a checkout has them beside it.
FILES = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = environment.data_folder()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = os.environ.get("RACKSIDE_DEBUG") == "1"
ROOT_URLCONF = "rackside.urls"

INSTALLED_APPS = [
    "rackside",
    "tournament",
    "games",
    "lexicon",
    "rackside.base",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "django_tables2",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "rackside.middleware.CompressText",
    "rackside.middleware.StaticFiles",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "rackside.middleware.RequestGuardMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "rackside.base.middleware.RefusalMiddleware",
    "rackside.base.pagecache_middleware.CachedPageMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [FILES / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "rackside.base.templatetags.base",
            ],
        },
    }
]

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
DJANGO_TABLES2_TEMPLATE = "base/table.html"

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
AUTH_USER_MODEL = "base.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 365 * 24 * 3600  # so that nobody is signed out with a queue at the desk
CSRF_FAILURE_VIEW = "rackside.views.errors.stale_form"

DATA_UPLOAD_MAX_MEMORY_SIZE = limits.EVENT_FILE  # a roster may be pasted
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20 * limits.PLAYERS
DATA_UPLOAD_MAX_NUMBER_FILES = 500

REDIS_URL = environment.url("REDIS_URL", "redis", "rediss")
# Sites that share a Redis are told apart by the names of their databases.
_site = f"rackside-{Path(DATABASES['default']['NAME']).stem}"
CACHES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "rackside.base.cache.SharedCache", "LOCATION": REDIS_URL}
    if REDIS_URL
    else {"BACKEND": "rackside.base.cache.LocalCache"}
}
CACHES["default"]["KEY_PREFIX"] = _site
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_TASK_DEFAULT_QUEUE = _site
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_connect_timeout": 1,
    "socket_timeout": 2,
    "max_retries": 0,
}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker waits for Redis to come back
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

# The public address of a site that stands behind an HTTPS proxy.
SITE_URL = environment.url("RACKSIDE_URL", "https")
BEHIND_PROXY = bool(SITE_URL)
if BEHIND_PROXY:
    ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname, "localhost", "127.0.0.1"]
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    ALLOWED_HOSTS = ["*"]  # a laptop has another address at each venue
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers complain of it over plain HTTP

WORDNIK_URL = os.environ.get(
    "RACKSIDE_WORDNIK_URL",
    "https://raw.githubusercontent.com/wordnik/wordlist/"
    "46e6215d0f90356afe9c8ba4be347e7e98cb425c/wordlist-20210729.txt",
)

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = environment.time_zone()

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = DEBUG
WHITENOISE_MAX_AGE = 0 if DEBUG else 300

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "dated"},
        "file": {
            "class": "logging.handlers.RotatingFileHandler",
            "formatter": "dated",
            "filename": DATA_DIR / "rackside.log",
            "encoding": "utf-8",
            "maxBytes": 2 * limits.MB,
            "backupCount": 2,
            "delay": True,
        },
    },
    # A server's processes cannot share a rotating file; its service manager keeps their output.
    "root": {"handlers": ["console"] if REDIS_URL else ["console", "file"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},  # a mistyped address is no news
}
