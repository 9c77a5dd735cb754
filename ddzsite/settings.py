"""Configures Django. What an operator may change comes from the environment."""

import secrets
import sys
from os import environ
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from . import environment

PACKAGE_DIR = Path(__file__).resolve().parent
# The wheel carries templates/ and static/ inside this package; a checkout has them beside it.
ASSET_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = Path(environ.get("DDZ_DATA_DIR") or user_data_path("ddz")).expanduser().resolve()

DEBUG = environ.get("DDZ_DEBUG") == "1"
SECRET_KEY_FILE = DATA_DIR / "secret_key"
SECRET_KEY = (
    environ.get("DDZ_SECRET_KEY")
    or environment.read_key(SECRET_KEY_FILE)
    or secrets.token_urlsafe(50)  # `load_secret_key` stores this one, or refuses it
)

# The game
PAUSE_SCALE = environment.number("DDZ_PAUSE_SCALE", 1.0)
CLOCK_SCALE = environment.number("DDZ_CLOCK_SCALE", 1.0)
# On Windows the event loop fails at 512 sockets, and a player's pages hold some beside the table's.
MAX_TABLES = environment.number("DDZ_MAX_TABLES", 150 if sys.platform == "win32" else 1200)
THINKERS = environment.number("DDZ_THINKERS", 1, least=1)
RATE_SCALE = environment.number("DDZ_RATE_SCALE", 1.0)

# The public address. With one, a proxy is in front; without, any address of this machine works.
SITE_URL, _host = environment.site()
LISTEN_HOST = "127.0.0.1"  # `serve` sets it
ALLOWED_HOSTS = [_host or "*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
CSRF_FAILURE_VIEW = "ddzsite.views.csrf_failure"
if SITE_URL.startswith("https"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # Extending HSTS to subdomains, or preloading it, could break the operator's other sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers report it as an error over plain HTTP

INSTALLED_APPS = [
    "ddzsite",
    "games",
    # The features. Each may build on those below it, and hears of an event before they do.
    "games.clubs",
    "games.board",
    "games.daily",
    "games.puzzles",
    "games.lessons",
    "games.friends",
    "games.contests",
    "games.groups",
    "games.replay",
    "games.coach",
    "games.history",
    "games.lobby",
    "games.help",
    "games.scores",
    "games.tables",
    "accounts",
    "daphne",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "ddzsite.middleware.content_security_policy",
    "accounts.sessions.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "ddzsite.middleware.trim_pasted_links",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "ddzsite.middleware.htmx_redirects",
    "accounts.middleware.note_visit",
    "accounts.middleware.carry_guest_along",
    "ddzsite.common.refusals.RefusalMiddleware",
]
ROOT_URLCONF = "ddzsite.urls"
ASGI_APPLICATION = "ddzsite.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSET_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "ddzsite.large_type.context",
            ],
            "builtins": [
                "ddzsite.common.slots",
                "django.templatetags.i18n",
                "django.templatetags.static",
            ],
        },
    }
]
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 1  # a record

_database = environment.database() or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "ddz.sqlite3",
}
if _database["ENGINE"].endswith("sqlite3"):
    _database |= {"ENGINE": "ddzsite.sqlite3", "CONN_MAX_AGE": None}
    _database["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
else:
    _database["CONN_HEALTH_CHECKS"] = True
    _database["OPTIONS"] = {
        "connect_timeout": 3,
        "tcp_user_timeout": 5000,
        **_database.get("OPTIONS", {}),
        # The pool's pauses between attempts double, so it must give up early and begin afresh.
        "pool": {"min_size": 2, "max_size": 12, "timeout": 5, "reconnect_timeout": 2},
    }
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environ.get("REDIS_URL", "")
_memory = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 100_000},
}
CACHES: dict[str, dict[str, Any]] = {"default": _memory, "local": _memory}
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "ddzsite.layers.MemoryLayer", "CONFIG": {"capacity": 10_000}}
}
if REDIS_URL:
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {
            "pool_class": "ddzsite.common.limits.SharedPool",
            "socket_timeout": 1,
            "socket_connect_timeout": 1,
        },
    }
    CHANNEL_LAYERS["default"] = {
        # The core layer drops idle sockets on redis-py 8; this one also outlives a Redis restart.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        # Redis's channels ignore the database number, by which operators keep their sites apart.
        "CONFIG": {"hosts": [REDIS_URL], "prefix": f"ddz.{environment.redis_database(REDIS_URL)}."},
    }

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.LimitedBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.forms.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "lobby"
# A guest's cookie is their only credential. Each day's first visit renews it.
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
SESSION_COOKIE_NAME = "ddz_session"
CSRF_COOKIE_NAME = "ddz_csrf"
LANGUAGE_COOKIE_NAME = "ddz_language"
MESSAGE_STORAGE = "accounts.sessions.MessageStorage"

_mail = environment.mail_server()
# Without a public address, a reset link would name whatever host the request claimed.
CAN_MAIL = bool(_mail.host and SITE_URL)
EMAIL_HOST, EMAIL_PORT = _mail.host, _mail.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.user, _mail.password
EMAIL_USE_SSL, EMAIL_USE_TLS = _mail.ssl, _mail.starttls
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environ.get("DDZ_MAIL_FROM", f"ddz@{_host}")

LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "中文"), ("en", "English")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = environment.time_zone()

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSET_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "ddzsite.assets.AssetStorage"}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "games": {"level": "INFO"},
    },
}
