from django.urls import path

from . import views

urlpatterns = [
    path("ask/", views.board, name="board"),
    path("ask/play/", views.play_on, name="play_on"),
    path("ask/record/", views.open_record, name="open_record"),
]
