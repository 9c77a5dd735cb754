"""Reads what the operator has set. No error repeats a value that may hold a password."""

from contextlib import suppress
from ipaddress import IPv6Address
from math import inf
from os import environ
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import dj_database_url
import idna
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from redis.connection import parse_url

Number = TypeVar("Number", int, float)
DEFAULT_ZONE = "Asia/Shanghai"
SYSTEM_ZONES = Path("/usr/share/zoneinfo")
ESCAPE = "In a password, write # as %23, / as %2F and ? as %3F."


def number(name: str, default: Number, least: int = 0) -> Number:
    with suppress(ValueError):
        value = type(default)(environ.get(name) or default)
        if least <= value < inf:
            return value
    raise ImproperlyConfigured(f"{name} must be a number of at least {least}, such as {default}")


def time_zone() -> str:
    """Return the name of the zone at whose midnight the site's day turns."""
    name = environ.get("DDZ_TIME_ZONE", "").strip() or DEFAULT_ZONE
    # Where the system has a list of zones, Django also wants the name to be in that.
    if not SYSTEM_ZONES.exists() or (SYSTEM_ZONES / name).exists():
        with suppress(ZoneInfoNotFoundError, ValueError, OSError):
            return ZoneInfo(name).key
    raise ImproperlyConfigured(
        f"DDZ_TIME_ZONE is {name!r}, which is no zone that this machine knows. "
        f"It must look like {DEFAULT_ZONE}, Europe/London or UTC."
    )


def read_key(path: Path) -> str:
    """Return the key in a file, or "" if it is missing or unreadable."""
    with suppress(OSError, UnicodeError):
        return path.read_text().strip()
    return ""


class Site(NamedTuple):
    url: str = ""  # as a browser writes it in Origin
    host: str = ""  # and in Host, less the port


def site() -> Site:
    """Return the public address that DDZ_URL gives, in the form that browsers send."""
    if not (text := environ.get("DDZ_URL", "").strip().rstrip("/")):
        return Site()
    with suppress(ValueError):
        url = urlsplit(text)
        host = _ascii_host(url.hostname or "")
        usual_port = {"http": 80, "https": 443}.get(url.scheme)
        if usual_port and split_domain_port(host)[0] and not (url.path or url.query):
            port = "" if url.port in (None, usual_port) else f":{url.port}"
            return Site(f"{url.scheme}://{host}{port}", host.removesuffix("."))
    raise ImproperlyConfigured("DDZ_URL must look like https://ddz.example.org")


def _ascii_host(host: str) -> str:
    if ":" in host:
        return f"[{IPv6Address(host)}]"
    return host if host.isascii() else idna.encode(host, uts46=True).decode()


def database() -> dict[str, Any] | None:
    if not (text := environ.get("DATABASE_URL", "").strip()):
        return None
    with suppress(ValueError):
        parsed = dict(dj_database_url.parse(text))
        if parsed["ENGINE"] in ("django.db.backends.sqlite3", "django.db.backends.postgresql"):
            return parsed
    raise ImproperlyConfigured(
        f"DATABASE_URL must look like postgres://user:password@host/name. {ESCAPE}"
    )


def redis_database(url: str) -> int:
    with suppress(ValueError):
        return int(parse_url(url).get("db", 0))  # type: ignore[no-untyped-call]
    raise ImproperlyConfigured(f"REDIS_URL must look like redis://:password@host/0. {ESCAPE}")


class MailServer(NamedTuple):
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = ""
    ssl: bool = False  # encrypted from the first byte
    starttls: bool = False


def mail_server() -> MailServer:
    """Return the server that DDZ_SMTP_URL names. A login always gets TLS or STARTTLS."""
    if not (text := environ.get("DDZ_SMTP_URL", "").strip()):
        return MailServer()
    # The login is split off first, as mail passwords are pasted in with any character in them.
    scheme, _, rest = text.partition("://")
    login, _, address = rest.rpartition("@")
    user, _, password = login.partition(":")
    with suppress(ValueError):
        url = urlsplit(f"{scheme}://{address}")
        if url.scheme in ("smtp", "smtps") and url.hostname:
            ssl = url.scheme == "smtps" or url.port == 465
            starttls = bool(user) and not ssl
            port = url.port or (465 if ssl else 587 if starttls else 25)
            return MailServer(url.hostname, port, unquote(user), unquote(password), ssl, starttls)
    raise ImproperlyConfigured(
        "DDZ_SMTP_URL must look like smtps://user:password@host or smtp://user:password@host:587"
    )
