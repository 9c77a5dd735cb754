from django.urls import path

from . import views

urlpatterns = [
    path("rating/", views.rating, name="rating"),
    path("games/<slug:slug>/how-played/", views.how_played, name="how_played"),
    path("book/", views.contents, name="book"),
    path("book/gather/", views.gather, name="gather_mistakes"),
    path("book/kinds/<slug:kind>/", views.first_of_kind, name="book_kind"),
    path("book/<int:number>/", views.question, name="question"),
    path("book/<int:number>/answer/", views.answer, name="answer"),
]
