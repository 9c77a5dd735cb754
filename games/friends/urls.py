from typing import Any

from django.urls import include, path

from .consumer import RoomConsumer
from .views import actions, entrance, scoreboard

room_patterns = [
    path("", entrance.room_page, name="room"),
    path("link/", entrance.link, name="room_link"),
    path("join/", entrance.join, name="join"),
    path("old-place/", entrance.ask_for_place, name="ask_for_place"),
    path("answer/", actions.answer, name="answer_request"),
    path("ready/", actions.ready, name="ready"),
    path("queue/", actions.queue, name="queue"),
    path("say/", actions.say, name="say"),
    path("show-hand/", actions.show_hand, name="show_hand"),
    path("settings/", actions.change_settings, name="room_settings"),
    path("remove/", actions.remove, name="remove_member"),
    path("hand-over/", actions.hand_over, name="hand_over"),
    path("free-seat/", actions.free_seat, name="free_seat"),
    path("leave/", actions.leave, name="leave_room"),
]
urlpatterns = [
    path("friends/", entrance.friends, name="friends"),
    path("t/<str:slug>/", include(room_patterns)),
    path("matches/<slug:slug>/", scoreboard.scoreboard, name="scoreboard"),
    path("matches/<slug:slug>/share/", scoreboard.share, name="share_scoreboard"),
    path("games/<slug:slug>/private/", entrance.private_table, name="private_table"),
]

_consumer: Any = RoomConsumer.as_asgi()
socket_patterns = [path("ws/t/<slug:slug>/", _consumer)]
