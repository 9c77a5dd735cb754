from typing import Any

from django.urls import include, path

from . import views
from .consumer import ClubConsumer

club_patterns = [
    path("", views.club_page, name="club"),
    path("weeks/<slug:monday>/", views.week, name="club_week"),
    path("past/", views.past, name="club_past"),
    path("members/", views.members, name="club_members"),
    path("join/", views.join, name="club_join"),
    path("old-place/", views.ask_for_place, name="club_old_place"),
    path("table/", views.new_table, name="club_table"),
    path("contest/", views.new_contest, name="club_contest"),
    path("contest/<slug:contest>/", views.club_page, name="club_to_contest"),
    path("do/<slug:action>/", views.act, name="club_act"),
]
urlpatterns = [
    path("clubs/", views.clubs, name="clubs"),
    path("c/<slug:slug>/", include(club_patterns)),
]

_consumer: Any = ClubConsumer.as_asgi()
socket_patterns = [path("ws/c/<slug:slug>/", _consumer)]
