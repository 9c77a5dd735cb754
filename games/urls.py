from typing import Any

from django.urls import include, path, re_path
from django.views.generic import TemplateView

from games.consumers.table import TableConsumer
from games.views import friends, history, lobby, replay, table

game_patterns = [
    path("", replay.replay, name="replay"),
    path("table/", table.table, name="table"),
    path("coach/", replay.ask_coach, name="coach"),
    path("practice/", replay.practise, name="practise"),
    path("share/", replay.share, name="share"),
    path("shuffle/", replay.shuffle, name="shuffle"),
    path("record.json", replay.download, name="download"),
]
room_patterns = [
    path("", friends.room, name="room"),
    path("join/", friends.join, name="join"),
    path("ready/", friends.ready, name="ready"),
    path("start/", friends.ready, {"start": True}, name="start"),
    path("clock/", friends.clock, name="clock"),
    path("leave/", friends.leave, name="leave_room"),
]
urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("choices/", lobby.save_choices, name="save_choices"),
    path("play/", lobby.play, name="play"),
    path("reset/", lobby.reset, name="reset"),
    path("history/", history.history, name="history"),
    path("history/games.jsonl", history.download_all, name="download_all"),
    path("statistics/", history.stats, name="statistics"),
    path("help/", TemplateView.as_view(template_name="help/help.html"), name="help"),
    path("friends/", friends.friends, name="friends"),
    path("t/<str:code>/", include(room_patterns)),
    path("games/<slug:slug>/", include(game_patterns)),
]

_consumer: Any = TableConsumer.as_asgi()
socket_patterns = [
    path("ws/games/<slug:slug>/", _consumer),
    re_path("", _consumer, {"slug": ""}),  # any other address gets the same clear refusal
]
