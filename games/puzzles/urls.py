from django.urls import path

from . import views

urlpatterns = [
    path("puzzles/", views.chapters, name="puzzles"),
    path("puzzles/chapters/<slug:name>/", views.chapters, name="puzzle_chapter"),
    path("puzzles/next/", views.play_next, name="next_puzzle"),
    path("puzzles/<int:number>/", views.puzzle, name="puzzle"),
    path("puzzles/<int:number>/play/", views.play, name="play_puzzle"),
    path("puzzles/own/", views.set_up, name="own_puzzle"),
    path("puzzles/own/play/", views.play_own, name="play_own_puzzle"),
    path("games/<slug:slug>/take-back/", views.take_back, name="take_back"),
    path("games/<slug:slug>/nudge/", views.nudge, name="nudge"),
    path("games/<slug:slug>/refutation/", views.refutation, name="refutation"),
    path("games/<slug:slug>/debrief/", views.debrief, name="debrief"),
    path("games/<slug:slug>/solution/", views.solution, name="solution"),
]
