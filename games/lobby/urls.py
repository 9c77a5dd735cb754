from django.urls import path

from . import views

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("choices/", views.save_choices, name="save_choices"),
    path("play/", views.play, name="play"),
    path("reset/", views.reset, name="reset"),
]
