from django.urls import path

from . import views

urlpatterns = [
    path("daily/", views.day_page, name="daily"),
    path("daily/<slug:day>/", views.day_page, name="daily"),
    path("daily/<slug:day>/play/", views.play, name="play_daily"),
    path("daily/<slug:day>/results/", views.results, name="daily_results"),
    path("games/<slug:slug>/compared/", views.compared, name="daily_compared"),
]
