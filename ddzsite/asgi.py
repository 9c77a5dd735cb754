"""The ASGI application serves static files and pages over HTTP, and tables over WebSockets."""

import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_finished
from django.db import connections
from django.dispatch import receiver
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ddzsite.settings")
pages = get_asgi_application()

from games.urls import socket_patterns  # noqa: E402 (models can't be imported before the set-up)

from .assets import collect_assets  # noqa: E402
from .health import HealthCheck  # noqa: E402
from .pacing import Pacing  # noqa: E402
from .secret_key import load_secret_key  # noqa: E402


@receiver(request_finished, sender=ASGIHandler)
def close_connections(**signal: Any) -> None:
    """Close a request's connections, as its thread ends. SQLite's would otherwise be kept."""
    connections.close_all()


load_secret_key()
collect_assets()
files_and_pages = ServeStaticASGI(
    Pacing(pages),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
)
application = ProtocolTypeRouter(
    {
        "http": HealthCheck(files_and_pages),
        "websocket": CookieMiddleware(URLRouter(socket_patterns)),
    }
)
