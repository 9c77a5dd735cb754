from django.urls import path

from .views import aids, collection, own

urlpatterns = [
    path("puzzles/", collection.chapters, name="puzzles"),
    path("puzzles/<int:number>/", collection.puzzle, name="puzzle"),
    path("puzzles/<int:number>/play/", collection.play, name="play_puzzle"),
    path("puzzles/own/", own.set_up, name="own_puzzle"),
    path("puzzles/own/play/", own.play, name="play_own_puzzle"),
    path("games/<slug:slug>/take-back/", aids.take_back, name="take_back"),
    path("games/<slug:slug>/nudge/", aids.nudge, name="nudge"),
    path("games/<slug:slug>/slip/", aids.slip, name="slip"),
    path("games/<slug:slug>/solution/", aids.solution, name="solution"),
]
