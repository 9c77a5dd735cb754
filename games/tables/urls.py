from typing import Any

from django.urls import path, re_path

from . import views
from .live.consumer import TableConsumer

urlpatterns = [
    path("games/<slug:slug>/table/", views.table, name="table"),
    path("settings/", views.save_settings, name="save_settings"),
]

_consumer: Any = TableConsumer.as_asgi()
socket_patterns = [
    path("ws/games/<slug:slug>/", _consumer),
    re_path("", _consumer, {"slug": ""}),  # any other address gets the same clear refusal
]
