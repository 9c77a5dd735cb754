from django.urls import path

from . import views

urlpatterns = [
    path("history/", views.history, name="history"),
    path("history/games.jsonl", views.download_all, name="download_all"),
    path("statistics/", views.stats, name="statistics"),
]
