"""The application: static files and pages over HTTP, and tables over sockets."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ddzsite.settings")
django.setup(set_prefix=False)

from games.urls import socket_patterns  # noqa: E402 (models can't be imported before the set-up)

from .assets import collect_assets  # noqa: E402
from .threads import Pages  # noqa: E402

collect_assets()
pages = Pages()
application = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(
            pages,
            root=settings.STATIC_ROOT,
            prefix=settings.STATIC_URL,
            immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
        ),
        "websocket": CookieMiddleware(URLRouter(socket_patterns)),
    }
)
