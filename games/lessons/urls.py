from django.urls import path

from . import views

urlpatterns = [
    path("lessons/", views.lessons, name="lessons"),
    path("lessons/<slug:name>/play/", views.play, name="play_lesson"),
]
