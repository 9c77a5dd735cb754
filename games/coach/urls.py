from django.urls import path

from .views import book, rating

urlpatterns = [
    path("rating/", rating.rating, name="rating"),
    path("games/<slug:slug>/how-played/", rating.how_played, name="how_played"),
    path("book/", book.contents, name="book"),
    path("book/gather/", book.gather, name="gather_mistakes"),
    path("book/<int:number>/", book.question, name="question"),
    path("book/<int:number>/answer/", book.answer, name="answer"),
]
