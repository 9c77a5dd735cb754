from django.urls import path

from . import views

urlpatterns = [
    path("games/<slug:slug>/", views.replay, name="replay"),
    path("games/<slug:slug>/coach/", views.ask_coach, name="coach"),
    path("games/<slug:slug>/reading/", views.read_cards, name="reading"),
    path("games/<slug:slug>/line/<int:start>/", views.line, name="line"),
    path("games/<slug:slug>/practice/", views.practise, name="practise"),
    path("games/<slug:slug>/share/", views.share, name="share"),
    path("games/<slug:slug>/shuffle/", views.shuffle, name="shuffle"),
    path("games/<slug:slug>/record.json", views.download, name="download"),
]
