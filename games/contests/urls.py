from typing import Any

from django.urls import include, path

from . import views
from .consumer import ContestConsumer

contest_patterns = [
    path("", views.contest_page, name="contest"),
    path("projector/", views.projector, name="contest_projector"),
    path("deals/<int:number>/", views.deal_page, name="contest_deal"),
    path("contest.json", views.download, name="contest_download"),
    path("enter/", views.enter, name="contest_enter"),
    path("old-place/", views.ask_for_place, name="contest_old_place"),
    path("answer/", views.answer, name="contest_answer"),
    path("play/", views.play, name="contest_play"),
    path("sit-out/", views.sit_out, name="contest_sit_out"),
    path("come-back/", views.come_back, name="contest_come_back"),
    path("start/", views.start, name="contest_start"),
    path("remove/", views.remove, name="contest_remove"),
    path("end/", views.end, name="contest_end"),
]
urlpatterns = [
    path("contests/", views.new, name="contests"),
    path("contests/<slug:slug>/", include(contest_patterns)),
]

_consumer: Any = ContestConsumer.as_asgi()
socket_patterns = [path("ws/contests/<slug:slug>/", _consumer)]
